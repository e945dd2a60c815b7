sheets:
  reference:
    title: Rules reference
    text: Roll only when there is real doubt. Judge each die by itself.
    pages: 1
    type_size: 11
    brief: true
    parts:
      - columns:
          - - title: Rolling
              text: |
                {{ procedure(main_roll) }}

                {{ move(take_action) }}

                {{ procedure(risk_roll) }}
            - columns: ["{{ table(difficulties) }}", "{{ table(conversion) }}"]
          - - title: Pushing
              text: |
                {{ procedure(push_yourself) }}

                {{ procedure(ready_the_dice) }}

                {{ procedure(roll_push_dice) }}

                {{ move(spend_a_due) }}

                {{ move(rest) }}
