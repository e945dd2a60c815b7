sheets:
  prep-board:
    text: Keep a token on each row. Prep dampens only the complications of its own theme.
    pages: 1
    parts:
      - tracks: prep
        notes: themes
        large: true
      - columns:
          - title: Gain Prep
            text: "{{ moves(preparation) }}"
          - title: Spend Prep
            text: |
              {{ procedure(dampen_roll) }}

              {{ table(budget) }}
