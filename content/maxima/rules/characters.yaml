characters:
  tamsin:
    title: Tamsin Orr
    added: true
    text: A mechanic on the high railway, who plays most of the examples in this book.
    has:
      name: Tamsin Orr
      sources:
        - {name: Self, kind: innate}
        - {name: Mechanic, kind: profession}
        - {name: Crowbar, kind: gear}
      modifiers:
        - {name: Strength, source: Self, value: 3}
        - {name: Agility, source: Self, value: 4}
        - {name: Toughness, source: Self, value: 5}
        - {name: Wits, source: Self, value: 4}
        - {name: Empathy, source: Self, value: 2}
        - {name: Repair, source: Mechanic, value: 1}
        - {name: Empathy, source: Mechanic, value: -1}
        - {name: Prying, source: Crowbar, value: 2}
  bellwether:
    title: Bellwether
    added: true
    text: An android porter, and rather a weak one by the standards of its kind.
    has:
      name: Bellwether
      sources:
        - {name: Self, kind: innate}
        - {name: Android, kind: race}
        - {name: Porter, kind: profession}
        - {name: Needs no air, kind: immunity}
      modifiers:
        - {name: Strength, source: Self, value: 2}
        - {name: Agility, source: Self, value: 3}
        - {name: Toughness, source: Self, value: 6}
        - {name: Wits, source: Self, value: 5}
        - {name: Empathy, source: Self, value: 2}
        - {name: Strength, source: Android, value: 1, scale: android}
        - {name: Empathy, source: Android, value: -1}
        - {name: Strength, source: Porter, value: 1}
        - {name: Agility, source: Porter, value: -1}
