sheets:
  prep-board:
    text: Keep a token on each row. Prep helps only its own theme.
    pages: 1
    brief: true
    parts:
      - tracks: prep
        notes: themes
        large: true
      - columns:
          - title: Gain Prep
            text: "{{ moves(preparation) }}"
          - - title: Spend Prep
              text: |
                When a complication lands, you may spend up to {{ dampen_roll.prep_spent.max }}
                Prep of its theme on this roll. The Prep is gone whatever you roll.

                {{ procedure(dampen_roll) }}
            - title: Precautions taken
              lines: 2
              grow: true
