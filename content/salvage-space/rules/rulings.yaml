rulings:
  the_scale:
    title: Totals beyond the scale
    unclear: >
      A degree is said to lie between {{ worst }} and {{ signed(best) }}, but the sum can fall
      well outside.
    decided: >
      A total past either end counts as that end. In an opposed task, each side does this before
      the degrees are compared.
    why: The author's other pages say so.
  difficulty:
    title: Which way Difficulty points
    unclear: Difficulty modifies the total, but it has no sign and no size.
    decided: >
      It is added, so a hard task has a negative Difficulty. It normally stays within
      {{ usual_difficulty }} either way.
    why: Every other line of the checklist is added too.
  tied_degrees:
    title: Who wins a tie
    unclear: Three ways to settle a tie are left to the Guide, and none comes first.
    decided: Ties are rolled again, unless the option `ties` gives them to one side.
    why: It is the only one of the three that favours nobody.
  two_adventurers:
    title: Adventurer against Adventurer
    unclear: Either of two players could be the Opponent, which matters when ties go to one side.
    decided: Whoever started it takes the Adventurer's part.
    why: The checklist begins with the one who acts.
  deadlock:
    when: ties == reroll
    title: A tie that cannot be broken
    unclear: Two sides far enough past the same end of the scale would tie on every roll, for ever.
    decided: The Adventurer wins without another roll.
    why: The task has to end, and it is the Adventurer's story.
  double_failure:
    title: When both sides fail
    unclear: Both degrees of an opposed task can be below {{ enough }}.
    decided: The higher still wins, and the result says that both failed.
    why: The original only asks for a comparison, and a shared fumble is worth describing.
  ability_step:
    title: Where abilities come in
    unclear: Abilities are named beside attributes and skills, but no step uses them.
    decided: One ability that helps may add its modifier, after the skill.
    why: It gives them a place, and changes nothing for those who have none.
  missing_lists:
    title: Attributes and skills
    unclear: The rules for tasks only link to the lists of attributes and skills.
    decided: >
      The attributes' names and the ranks come from the linked pages. Skills are an open list,
      and one that you lack counts as Unskilled. The notes on what an attribute is for, and on what
      a degree looks like, are ours.
    why: Nobody can fill in a character sheet without them.
  limits:
    title: Making and improving an Adventurer
    unclear: Nothing says how an Adventurer is made or grows, or how large a modifier may be.
    decided: >
      The player and the Guide agree on the numbers. The sheets have room for attributes from
      {{ rating.min }} to {{ signed(rating.max) }}, abilities up to {{ signed(task.ability.max) }}
      and Difficulty from {{ task.difficulty.min }} to {{ signed(task.difficulty.max) }}.
    why: That covers the original's examples with room to spare, and invents no economy of points.
