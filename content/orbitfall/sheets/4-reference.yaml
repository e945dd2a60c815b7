sheets:
  reference:
    title: Rules reference
    text: Resolve what is due, take one action, then shorten the fuses.
    pages: 2
    type_size: 8.5
    brief: true
    parts:
      - columns:
          - - title: Take an action
              text: |
                Pick a move. {{ "Give" if prep_queues else "For a main move, give" }} each challenge die a different theme.

                {{ table(themes, title="") }}

                {{ procedure(action_roll) }}

                {{ table(penalty) }}
            - title: Light the fuse
              text: |
                {{ procedure(queue_fallout) }}

                {{ table(severity) }}
            - columns: ["{{ table(weak_fuse) }}", "{{ table(miss_fuse) }}"]
          - - title: Before your action
              text: |
                Resolve each complication whose fuse has burned out, oldest first.

                {{ procedure(resolve_complication) }}

                {{ procedure(dampen_roll) }}

                {{ procedure(pay_the_price) }}

                {{ table(budget) }}
            - title: After your action
              text: "{{ procedure(end_of_turn) }}"
            - title: What you can see coming
              text: '{{ table(visibility, title="") }}'
      - new_page: true
        columns:
          - - title: Main moves
              text: |
                {{ moves(main) }}

                {{ procedure(sell) }}
            - title: House rules
              lines: 1
              grow: true
          - - title: Prep moves
              text: "{{ moves(preparation) }}"
            - title: Between actions
              text: "{{ moves(upkeep) }}"
            - title: Narrative color
              text: "{{ table(orbit_die) }}"
