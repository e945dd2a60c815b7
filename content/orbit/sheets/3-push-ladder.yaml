sheets:
  push-ladder:
    title: Push ladder
    text: Put a token on your ability's die, and move it one box for each push.
    pages: 1
    type_size: 13
    brief: true
    parts:
      - columns:
          - - title: Pay
              text: >
                Each point buys one push, or {{ push_yourself.bargain_factor }} in a Bargain with Fate.
              tracks: push_points
              as: scale
            - title: Climb the ladder
              write:
                Sides of your dice: {of: die_sizes, as: scale}
            - title: At the top, choose
              text: >
                Go straight on to Push dice, or first spend {{ great_die_cost }} pushes at once on
                the larger die.
              write:
                great_die: {of: flag, title: "Take the d{{ great_die }}"}
            - title: Then build Push dice
              text: Add every Push die to each of your main dice.
              across: 1
              write:
                First Push die: {of: die_sizes, as: scale}
                Second Push die: {of: die_sizes, as: scale}
          - - title: More pushes
              text: "{{ table(conversion) }}"
            - title: Is it enough?
              text: |
                {{ table(difficulties) }}

                {{ odds(main_roll, by="result not in [failure, strong_failure]", die=die_sizes, dc=difficulties.dc, digits=0, title="Chance of any success, on the ladder") }}
      - text: |
          {{ odds(main_roll, by="result not in [failure, strong_failure]", die=top_die, pushes=between(1, 5), dc=difficulties.dc, digits=0, title="Chance of any success, with pushes past d{{ top_die }} spent on a Push die") }}
