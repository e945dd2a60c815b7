sheets:
  move-cards:
    cards:
      - {moves: main, back: Main move}
      - {moves: preparation, back: Prep move}
      - {procedures: [action_roll, dampen_roll], back: Roll}
      - {moves: upkeep, back: Between actions}
      - {procedures: [queue_fallout, resolve_complication, pay_the_price, end_of_turn], back: The queue}
      - title: Spreads
        back: The queue
        text: |
          {{ table(severity) }}

          {{ table(weak_fuse) }}

          {{ table(miss_fuse) }}
