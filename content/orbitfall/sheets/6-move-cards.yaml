sheets:
  move-cards:
    type_size: 10
    brief: true
    cards:
      - {moves: main, subtitle: Main move, back: Main move}
      - {moves: preparation, subtitle: Prep move, back: Prep move}
      - {procedures: [action_roll, dampen_roll], subtitle: Roll, back: Roll}
      - {procedures: [queue_fallout, resolve_complication], subtitle: The queue, back: The queue}
      - procedures: [pay_the_price]
        subtitle: The queue
        back: The queue
        text: '{{ table(budget, title="") }}'
      - title: Severity and fuse
        back: The queue
        text: |
          {{ table(severity) }}

          {{ table(weak_fuse) }}

          {{ table(miss_fuse) }}
      - title: Between actions
        back: Free moves
        text: "{{ moves(upkeep) }}"
      - title: Complication
        subtitle: Keep it in sight until it lands
        back: Complication
        copies: 4
        parts:
          - write:
              Theme: queue.theme
              Fuse: queue.fuse
              Severity: number
              Origin: number
              Fresh: flag
          - lines: 2
            grow: true
