sheets:
  consequences:
    text: Take what the story calls for. When nothing stands out, take the family if its tier fits, or pick at random.
    pages: 1
    type_size: 10
    parts:
      - columns:
          - - title: Extraction
              text: '{{ table(consequences, theme=extraction, title="") }}'
            - title: External
              text: '{{ table(consequences, theme=external, title="") }}'
            - title: Human
              text: '{{ table(consequences, theme=human, title="") }}'
          - - title: Systems
              text: '{{ table(consequences, theme=systems, title="") }}'
            - title: Void
              text: '{{ table(consequences, theme=void, title="") }}'
            - title: Severity budget
              text: |
                {{ table(budget, title="") }}

                Each point of severity above {{ max(budget.key) }} adds one more minor consequence.
      - title: Prices paid
        lines: 1
        grow: true
