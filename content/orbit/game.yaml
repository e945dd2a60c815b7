format: 1
title: Orbit
subtitle: A Resolution System
blurb: >
  Roll two dice. If both make it, the prize is yours; if only one does, it comes with a bill.
  When that is not enough, push: bigger dice, then more dice, for as long as your points last.
  And when the points run short, Fate will gladly lend you the rest. Fate keeps accounts.
credits: |
  This book sets out the *Orbit Resolution System*, published at soliprem.eu/orbit, which names
  *Gumshoe* and *Ironsworn* among its touchstones.

  The design, with its names and numbers, belongs to its author, and no licence to it is claimed
  here. The wording and the examples are new. Whatever rule this edition supplies where the
  original is silent carries a mark, and the appendix of rulings gives the reasons.

design:
  size: 5.5x8.5
  motif: rays
  colours: {accent: "#a8326b", dark: "#2b1a40", good: "#27695f", mixed: "#94640c", bad: "#a12c34"}
  fonts: {text: Alegreya Sans, display: Barlow Condensed}

options:
  setting:
    choices: [standard, lean, western]
    title: The list of abilities
    text: >
      The standard list is the designer's own. The lean one keeps only the core abilities. The
      western one shows how a setting renames an ability and adds another.
