labels:
  finished: {text: Finished, tone: good}
  advanced: {text: Progress, tone: mixed}
  stalled: {text: No progress, tone: bad}

lists:
  projects:
    fields:
      name: {of: text, text: What you are making or doing.}
      work: {range: 1+, title: Work required, text: The total that your ratings must reach.}
      skill: {range: 0-10, title: Minimum skill, text: The lowest rating that is of any use.}
      done: {range: 0+, default: 0, title: Work done, text: The sum of your useful ratings so far.}
      background: {of: flag, default: false, text: It leaves you free to do other things.}

procedures:
  free_to_act:
    gives: {holds: flag}
    do: holds = not collapsed and all(project.background for project in projects)

moves:
  begin_a_project:
    group: work
    available: free_to_act()
    takes:
      called: {of: text, title: Name, default: Repairs}
      work: {range: 1+, default: 20, title: Work required}
      skill: {range: 0-10, default: 4, title: Minimum skill}
    text: >
      When you take on a long task, the storyteller sets the work required and the minimum skill.
      Until you finish it, abandon it or move it to the background, you can make no checks but work
      checks on it and collapse checks.
    do: add(projects, name=called, work=work, skill=skill)

  work_check:
    group: work
    available: not collapsed and len(projects) > 0
    takes:
      project:
        of: projects
        allow: not project.background or all(other.background for other in projects)
    gives: {progress: [finished, advanced, stalled], rating: 0-10}
    steps:
      - when: doubled_work_cost and edition != blunders
        numbers: {least_cost: 1}
        text: >
          First, {{ "lose as much health as you are below zero" if edition == "health"
          else "double your strain" }}. This always costs at least {{ least_cost }}.
        do: tire(max(least_cost, wear()))
      - text: >
          Put in a stretch of work, and rate your performance. If the work is delicate, add the
          scene's intricacy to the minimum skill.
        roll: attempt(project.skill + intricacy(), true, "")
      - text: If your rating meets the minimum skill, add all of it to the work done.
        do: |
          progress = stalled
          if outcome == passed and rating > 0:
            project.done += rating
            progress = finished if project.done >= project.work else advanced
    by: progress
    outcomes:
      finished:
        text: The work done reaches the work required. Strike out the project.
        do: remove(project)
      advanced: {text: There is more to do.}
      stalled: {text: "You add nothing, but you keep what was done before."}

  skip_ahead:
    group: work
    available: any(not project.background for project in projects)
    takes:
      project: {of: projects, allow: not project.background}
    text: >
      When the story skips over a stretch of time within a project, the project becomes **background
      work**. It no longer ties you down. Without such a skip, it cannot.
    do: project.background = true

  abandon_a_project:
    group: work
    added: true
    available: len(projects) > 0
    takes: {project: projects}
    text: When you walk away from a project, strike it out. The work done is lost.
    do: remove(project)
