# A PDF to print or fill in. It is drawn from the rules: raise a track's `max`, and it gains a box.
sheets:
  character:
    title: Delver
    pages: 1
    type_size: 11
    parts:
      - write: {Name: character, Player: text}
      - tracks: [wits, oil, loot]
      - columns:
          - "{{ move(delve) }}"
          - "{{ table(troubles) }}"
      - title: What you found
        lines: 5
        grow: true
