sheets:
  task-checklist:
    title: Task checklist
    text: Tick down the steps, and look up your chance before you commit.
    pages: 1
    brief: true
    parts:
      - columns:
          - width: 3
            parts:
              - text: "{{ procedure(task) }}"
              - text: |
                  {{ odds(opposed_task, by="winner == adventurer", attribute=0, skill=ranks.modifier, opponent_attribute=0, opponent_skill=[ranks[novice], ranks[trained], ranks[professional]], digits=0, title="Chance to win an opposed task") }}
              - text: To read either table, count all of a side's modifiers into its skill.
          - width: 2
            text: |
              {{ odds(task, by="result == success", attribute=0, skill=between(-10, 10), title="Chance of success") }}
      - title: Tasks
        rows: 6
        grow: true
        grid:
          Task: {of: text, width: 5}
          Attribute: number
          Skill: number
          Ability: number
          Luck: number
          Difficulty: number
          Degree: number
          Their degree: number
