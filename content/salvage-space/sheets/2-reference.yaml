sheets:
  reference:
    title: Rules reference
    text: Alone, you need {{ enough }} or more. Opposed, you need the higher degree.
    pages: 1
    type_size: 10.5
    brief: true
    parts:
      - columns:
          - - title: When nobody resists
              text: |
                {{ move(attempt_a_task) }}

                {{ procedure(task) }}

                {{ table(degrees) }}

                {{ table(ranks) }}
          - - title: When somebody does
              text: |
                {{ move(face_an_opponent) }}

                {{ procedure(opposed_task) }}
            - title: Difficulty
              text: >
                Negative is harder and positive is easier. Most tasks have none, and few go beyond
                {{ usual_difficulty }} either way.
            - title: House rules
              lines: 1
              grow: true
