format: 1
title: 2d6CORE
subtitle: The ARG23 Resolver, Spidermind Edition
blurb: >
  You are one branch of a mind that runs in many places: in a body, in a simulated world, in a
  story that someone is still telling. When you cannot tell whether a thing will hold, throw two
  dice and find out. When a hostile process comes for you, hope that you mentioned the gun on
  the wall.
credits: |
  This book sets out *2d6CORE (ARG23 Resolver, Spidermind Edition)*, published at ozego.co. That
  game reworks *Fighting Fantasy* (1982) to suit what its author calls HONK/DREAM braids.

  The design, with its names and numbers, belongs to its author, and no licence to it is claimed
  here. The wording is new. Whatever this edition supplies where the original is silent carries
  a mark, and the appendix of rulings gives the reasons.

design:
  size: a5
  motif: circuit
  colours:
    accent: "#0b7a5c"
    dark: "#0c1f1c"
    good: "#17698f"
    mixed: "#8f6a0a"
    bad: "#a82a5b"
    paper: "#f8fbf8"
  fonts: {text: Barlow, display: Space Mono}

options:
  air_gapped:
    choices: [one_die, doubled]
    title: The air-gapped die
    text: >
      In an air-gapped virch, the higher die is either your whole total, or counts twice. Only a
      doubled die can reach Convergence or Lock.
  plot_armor:
    choices: [counts, only_prevents]
    title: What Plot Armor can do
    text: >
      Plot Armor either counts in full, and can win you the exchange, or only prevents damage, and
      at best makes it a tie.
