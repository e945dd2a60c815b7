when: components

sets:
  conditions: [sound, damaged, disabled]

lists:
  parts:
    title: Components
    text: List a component only while something is wrong with it.
    fields:
      name: {of: text, text: "A limb, an organ or a subsystem."}
      condition: {of: conditions, text: How badly it is harmed.}

procedures:
  component_in_use:
    gives: {condition: conditions}
    do: |
      condition = sound
      for part in parts:
        if condition != disabled:
          if confirm(text("Does this need your ", part.name, "?"), name=needs_part):
            condition = part.condition

moves:
  mark_a_component:
    group: harm
    takes:
      called: {of: text, title: Name, default: Left arm}
      condition: {of: conditions, default: damaged}
    text: >
      When harm falls on one part of you, the storyteller marks it as damaged or disabled. When it
      is mended, it is sound again. A check that needs several components goes by the worst.
    do: |
      for part in [listed for listed in parts if listed.name == called]:
        remove(part)
      if condition != sound:
        add(parts, name=called, condition=condition)
