sheets:
  dues-tracker:
    title: Dues tracker
    text: For the GM. Leave it where the players can see it.
    pages: 1
    type_size: 10
    brief: true
    parts:
      - columns: ["{{ procedure(push_yourself) }}", "{{ move(spend_a_due) }}"]
      - title: The tally
        name: tally
        rows: 5
        grid:
          Character: text
          Dues owed: {range: 0-10, as: boxes}
      - title: The ledger
        name: ledger
        rows: 8
        grow: true
        grid:
          Due: row
          Who owes it: {of: text, width: 2}
          The favour: {of: text, width: 3}
          How Fate collected: {of: text, width: 3}
          Spent: flag
