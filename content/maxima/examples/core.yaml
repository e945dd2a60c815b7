# These hold in every edition and under every option, so they claim only what none of those change.
examples:
  the_jammed_door:
    title: The Jammed Door
    character: tamsin
    steps:
      - move: make_a_check
        with: {difficulty: 5, trait: Strength, also: [Prying (Crowbar)]}
        says: {base: 5, rating: 5, outcome: passed}
        story: >
          The door of the signal hut has frozen into its frame. Tamsin's Strength would not do it
          alone, but the crowbar is a source of its own. That is just enough, and she leaves the die
          on the table.
      - move: change_the_scene
        with: {new_mood: hazardous}
        says: {mood: hazardous}
        story: Inside, the board shows two trains on one line.
      - move: make_a_check
        with: {difficulty: 5, intricate: true, trait: Wits, also: [Repair (Mechanic)]}
        dice: {thrown: 4}
        says: {base: 5, harder: 2, outcome: passed}
        story: >
          On a quiet day she could rewire the points without thinking. With the rails already
          humming it is harder than that, so she boosts, and takes the first die that she rolls.

  arm_wrestling:
    title: Weak for an Android
    character: bellwether
    steps:
      - move: measure_up
        with: {their_rating: 8, their_scale: baseline, trait: Strength}
        says: {base: 4, own_scale: android, yours: 32, theirs: 8, standing: ahead}
        story: >
          The strongest stoker on the line puts his elbow on the table. On paper his Strength is
          double Bellwether's. Bellwether lowers his hand as gently as it can.
      - run: convert_a_rating
        with: {rating: 8, own_scale: baseline, task_scale: android}
        says: {converted: 1}
        story: To save face, he tries a crate that was packed for androids. He can just shift it.

  a_long_fall:
    title: A Long Fall
    character: tamsin
    steps:
      - move: take_damage
        with: {damage: 4, trait: [Toughness, Agility], wound: Twisted ankle, penalty: 2}
        says: {resistance: 5, taken: 3}
        adds:
          sources: [{name: Twisted ankle, kind: injury, level: 3}]
          modifiers: [{name: Agility, source: Twisted ankle, value: -2}]
        story: >
          The ladder comes away from the water tower. Tamsin is tough enough to take the edge off
          the fall, but she lands badly. Until the ankle is seen to, it counts against every test
          of her Agility.
      - move: take_damage
        with: {damage: 6, trait: Toughness, wound: Cracked ribs}
        says: {taken: 6}
        adds:
          sources: [{name: Cracked ribs, kind: injury, level: 6}]
        story: Then the ladder arrives. This is more than her Toughness can soften.
      - move: collapse_check
        with: {trait: Toughness}
        says: {check.difficulty: 2, outcome: passed}
        story: The storyteller asks whether she can get up at all. She can, swearing.

  the_snowplough:
    title: The Snowplough
    character: tamsin
    steps:
      - move: begin_a_project
        with: {called: Snowplough, work: 10, skill: 5}
        adds:
          projects: [{name: Snowplough, work: 10, skill: 5}]
        story: The plough's gearbox is in pieces, and nothing leaves the depot until it is whole.
      - move: work_check
        with: {trait: Wits, boosting: false}
        says: {rating: 4, progress: stalled}
        story: Tamsin starts by thinking it through from first principles, and gets nowhere.
      - move: work_check
        with: {trait: Wits, also: [Repair (Mechanic)]}
        says: {rating: 5, progress: advanced, projects: [{done: 5}]}
        story: She falls back on her training, and now every point of her rating counts.
      - move: skip_ahead
        says: {projects: [{background: true}]}
        story: The storyteller lets a week of snow go by. The plough becomes an evening job.
      - move: work_check
        with: {trait: Wits, also: [Repair (Mechanic)]}
        says: {rating: 5, progress: finished}
        story: On the last of those evenings, it starts.

  a_splint:
    title: A Splint
    character: tamsin
    start:
      sources:
        - {name: Self, kind: innate}
        - {name: First-aid tin, kind: gear}
        - {name: Twisted ankle, kind: injury, level: 3}
      modifiers:
        - {name: Medicine, source: First-aid tin, value: 1}
        - {name: Agility, source: Twisted ankle, value: -2}
    steps:
      - move: shake_it_off
        with: {source: Twisted ankle, trait: Medicine}
        dice: {thrown: 5}
        says: {base: 1, check.difficulty: 3, outcome: passed}
        story: >
          Back in the depot, Tamsin has a tin of bandages and no training. It takes a good die, but
          the strapping holds, and the ankle comes off her sheet with its penalty.

  out_of_the_tunnel:
    when: not recovery_by_comforts
    title: Out of the Tunnel
    character: tamsin
    start: {mood: hazardous}
    steps:
      - move: take_damage
        with: {damage: 5, trait: Toughness, wound: Scalded arm}
        says: {taken: 5}
        adds:
          sources: [{name: Scalded arm, kind: injury, level: 5}]
        story: A steam pipe bursts halfway through the summit tunnel, and Tamsin is nearest to the valve.
      - move: change_the_scene
        with: {new_mood: calm}
        says: {points: 2, mood: calm}
        story: >
          The train rolls out into sunlight and stops at a platform. From hazardous to calm is two
          steps, and both count. She feels better at once, though the arm still needs seeing to.
