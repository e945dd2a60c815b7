sheets:
  digger:
    parts:
      - write: [Name, Village]
      - tracks: [skill, hp, silver]
      - "{{ table(hoard) }}"
