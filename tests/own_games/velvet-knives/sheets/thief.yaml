sheets:
  thief:
    parts:
      - write: [Name, Alias]
      - title: Actions
        tracks: rating
      - tracks: [stress, alarm]
        as: boxes
      - tracks: coin
      - text: "{{ procedure(pool_roll) }}"
      - title: Notes
        lines: 6
