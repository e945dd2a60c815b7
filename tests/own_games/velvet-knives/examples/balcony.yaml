examples:
  the_balcony:
    character: odile
    steps:
      - move: act
        with: {action: prowl, push: yes}
        dice: {pool: [6, 6, 2]}
        says: {result: critical, coin: 2, stress: 2}
        story: Odile swings from the chandelier.
      - move: act
        with: {action: tinker}
        dice: {pool: [6, 3]}
        says: {result: failure, alarm: 2}
        story: She has never picked a lock.
      - move: resist
        with: {action: sway}
        dice: {pool: 4}
        says: {stress: 4, alarm: 1}
