rulings:
  ties:
    title: A tie has a severity
    unclear: >
      A tie loses with a spread of zero, but the tables for severity and for the fuse of a miss
      had no row for it.
    decided: A tie counts in the first row of both.
    why: About one roll in five has a tie in it, and a tie is the narrowest loss there is.
  prep_and_the_queue:
    title: Prep moves and the queue
    unclear: >
      Every weak hit is said to queue a complication, yet the weak prep rolls in the examples
      queue none.
    decided: >
      Prep moves and dampening use only their own outcomes. An option takes the other reading for
      prep moves.
    why: The examples cannot be played any other way.
  fuse_length:
    title: How long a fuse is
    unclear: The examples resolve each complication one turn later than the fuse table says.
    decided: >
      A fuse counts the full actions that you get. The complication resolves at the start of
      the turn after the last of them.
    why: Both examples and the order of the turn agree on it.
  nothing_hidden:
    title: A forecast with nothing to reveal
    unclear: Black Choir Rock reveals the family of a complication that is already in plain view.
    decided: With nothing hidden, the reveal only adds detail.
    why: It keeps the scene and changes no number.
  abridged_example:
    title: The short example
    unclear: It shows no gain or cost for its first move, and it stops in the middle of a turn.
    decided: It is abridged. What it prints is checked, and the move has its usual outcome.
    why: The long example shows the same roll with its outcome.
  main_moves:
    title: The main moves
    unclear: The examples use four moves that are never defined, and show one outcome of each.
    decided: >
      Those outcomes stand. The others, the second side of each choice, Credits, and all of
      Sera's sheet but her Nerve are additions.
    why: The game cannot be played without them.
  counters:
    title: Undefined counters
    unclear: Exposure, Cargo, assets, obligations and many more are changed but never explained.
    decided: >
      They are counters that stop at zero, tags, or named assets with a bonus. Nothing happens
      at any threshold. Travel risk counts against your next transfer, and a consequence that
      finds no asset to harm costs {{ signed(no_asset_cost) }} Repair cost instead.
    why: Every consequence then changes something, and what it means is left to your story.
  adjusting:
    title: Tracks that nothing moves
    unclear: Nothing earns Sparks, lowers Pressure or spends Momentum, and the Orbit die has no table.
    decided: >
      Adjust any track when the story demands it, and note that you did. Pressure runs from
      {{ pressure.min }} to {{ pressure.max }}. The Orbit die has prompts of its own.
    why: The module is made to sit inside a larger game, which would settle these things.
  penalty_sign:
    title: The sign of the penalty
    unclear: The Pressure penalty is printed as a negative number and is also subtracted.
    decided: It lowers the score.
    why: Otherwise Pressure would help you.
  consequence_dice:
    title: Rolling a consequence
    unclear: The lists of consequences name no die, and their entries have no names.
    decided: Each entry of a tier is equally likely. The names are additions.
    why: The lists differ in length, so no one die serves them all.
  family:
    title: Families and estimates
    unclear: The effect family and the severity estimate are mentioned but not defined.
    decided: >
      The family is one consequence from the theme's whole list, drawn when it is first seen.
      The estimate is a range. The starting fuse decides what is seen when.
    why: A warning is only worth having if it tends to come true.
  echo:
    title: Severity past the table
    unclear: A strange echo can push a severity past the last row of the budget.
    decided: The echo goes to the next complication queued. Each extra point adds a minor consequence.
    why: That is the step between the budget's last two rows.
  order:
    title: Several at once
    unclear: Nothing orders complications that are due together, or names the stat for dampening.
    decided: >
      The oldest goes first, and CH1 before CH2. Work out the Pressure penalty anew for each.
      You pick the stat, and neither assets nor Sparks count.
    why: It follows the order in which you wrote them down, and the formula as it was printed.
