labels:
  fate: Fate's moves
  downtime: Between scenes
  paid: Points paid

procedures:
  push_yourself:
    gives: {pushes: 0-16}
    numbers: {bargain_factor: 2, dues_owed: 1}
    steps:
      - text: Before you roll, spend as many Push Points as you like. Each buys one push.
        do: |
          paid = 0
          if push_points > 0:
            paid = choose(between(0, push_points), "How many Push Points do you spend?")
          spend(push_points, paid)
          pushes = paid
      - text: >
          If you spent any and the GM consents, you may strike a Bargain with Fate, and each point
          buys {{ bargain_factor }} pushes. Settle on one of these:
        if: paid > 0
        name: bargain
        choose:
          no_bargain: {title: No bargain, text: Keep what you paid for.}
          complication:
            title: A complication
            text: New trouble enters the scene now.
            do: |
              pushes = paid * bargain_factor
              add(complications, trouble=ask("What is the complication?", name=trouble))
          due:
            title: A Due
            text: The GM tallies {{ dues_owed }} Due against you, for later.
            do: |
              pushes = paid * bargain_factor
              dues += dues_owed

moves:
  take_action:
    title: Take Action
    group: actions
    text: >
      When you try something that could go wrong, the GM names the ability and the difficulty.
      Push yourself if you wish, then roll.
    takes:
      ability: abilities
      difficulty: {of: difficulties, default: pretty_hard}
      advantage: {range: 0-4, default: 0}
      disadvantage: {range: 0-4, default: 0}
    do: pushes = push_yourself()
    roll: main_roll(ability_die[ability], difficulties[difficulty])
    outcomes:
      strong_success: {text: "It works, and better than you hoped."}
      success: {text: "It works, at no cost."}
      mixed: {text: "It works, but whatever a failure would have brought comes too."}
      failure: {text: "It goes wrong, and you pay for it. In a fight, expect a blow in return."}
      strong_failure: {text: "It goes wrong, and worse than you feared."}

  risk_it_all:
    title: Risk It All
    group: actions
    text: >
      When you stake everything on one throw, say so before you roll. You may push yourself as
      usual.
    takes:
      ability: abilities
      difficulty: {of: difficulties, default: pretty_hard}
      advantage: {range: 0-4, default: 0}
      disadvantage: {range: 0-4, default: 0}
    do: pushes = push_yourself()
    roll: risk_roll(ability_die[ability], difficulties[difficulty])
    outcomes:
      strong_success: {text: "It works, and spectacularly."}
      strong_failure: {text: "It fails, and you have left yourself no way out."}

  spend_a_due:
    title: Spend a Due
    group: fate
    free: true
    available: dues > 0
    numbers: {price: 1}
    text: >
      At any moment, the GM may strike {{ price }} Due from the tally to make a move that no roll
      has called for:
    do: spend(dues, price)
    name: spent_on
    choose:
      complication:
        title: Complicate
        text: Bring in fresh trouble, here and now.
        do: add(complications, trouble=ask("What is the complication?", name=trouble))
      interruption:
        title: Interrupt
        text: An NPC cuts in, even though the players have the floor.
        do: note("An NPC interrupts.")
      world_move:
        title: Move the World
        text: Make any other move for the World or for an NPC.
        do: note("The World makes a move.")

  clear_a_complication:
    title: Clear a Complication
    group: downtime
    added: true
    free: true
    available: len(complications) > 0
    text: When the story has dealt with a complication, cross it off.
    takes: {complication: complications}
    do: remove(complication)

  rest:
    title: Rest for the Night
    group: downtime
    added: true
    available: push_points < pool
    text: "When you sleep, you recover Push Points according to where you lie:"
    name: night
    choose:
      safe:
        title: Somewhere safe
        text: Fill your pool.
        do: push_points = pool
      unsafe:
        title: Anywhere else
        text: Regain half of your pool, rounded up.
        do: push_points += (pool + 1) // 2
