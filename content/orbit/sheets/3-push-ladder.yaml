sheets:
  push-ladder:
    title: Push ladder
    text: Put a token on your ability's die, and move it one box for each push.
    pages: 1
    type_size: 13
    brief: true
    parts:
      - title: Climb the ladder
        write:
          Sides of your dice: {of: die_sizes, as: scale}
      - title: At the top, choose
        text: >
          Go straight on to Push dice, or first spend {{ great_die_cost }} pushes at once to make
          your dice d{{ great_die }}s.
        write:
          great_die: {of: flag, title: "Take the d{{ great_die }}"}
      - title: Then build Push dice
        text: Each push moves one box. Add every Push die to each of your main dice.
        across: 1
        write:
          First Push die: {of: die_sizes, as: scale}
          Second Push die: {of: die_sizes, as: scale}
      - title: Push Points
        write:
          Points in hand: {of: pool, as: scale}
      - columns:
          - |
            {{ table(conversion) }}

            A Bargain with Fate makes each point buy {{ push_yourself.bargain_factor }} pushes.
          - |
            {{ odds(main_roll, by="result not in [failure, strong_failure]", die=die_sizes, dc=difficulties.dc, digits=0, title="Chance to get what you want") }}
