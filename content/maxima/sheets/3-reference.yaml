sheets:
  reference:
    title: Rules reference
    pages: 1
    brief: true
    parts:
      - columns:
        - |
          {{ procedure(add_up) }}

          {{ procedure(rate) }}

          {{ procedure(boost) }}

          ::: when edition == health
          {{ move(find_focus) }}
          :::

          ::: when edition == blunders
          {{ procedure(blunder_roll) }}

          {{ table(blunder_kinds) }}
          :::

          {{ move(make_a_check) }}

          {{ table(moods) }}

          {{ procedure(absolute_value) }}

          {{ table(scales) }}
        - |
          {{ move(take_damage) }}

          {{ procedure(resist) }}

          {{ move(collapse_check) }}

          {{ move(shake_it_off) }}

          {{ move(work_check) }}

          {{ procedure(reprieve) }}

          {{ move(change_the_scene) }}

          ::: when not recovery_by_comforts
          {{ move(take_heart) }}
          :::

          ::: when recovery_by_comforts
          {{ move(take_comfort) }}
          :::

          ::: when edition == blunders
          {{ table(cosmic_blunders) }}
          :::
