format: 1
title: Orbitfall
subtitle: The Extraction Module
version: Version 2
blurb: >
  You work dead rocks for a living, alone, a long way from help. Getting the ore out is the
  easy part. Every near miss lights a fuse, and you can watch it burn: spend your turns bracing
  for what is coming, or cut one more load and hope.
credits: |
  This book sets out the *Orbitfall Extraction Module (v2)*, published at ekprojectjournal.com,
  which takes its inspiration from *Ironsworn: Starforged*.

  The design, with its names and numbers, belongs to its author, and no licence to it is claimed
  here. The wording is new. Whatever this edition supplies where the original is silent carries
  a mark, and the appendix of rulings gives the reasons.

design:
  size: 6x9
  motif: orbits
  colours: {accent: "#b8481c", dark: "#141a26", paper: "#fbf8f2"}

options:
  prep_queues:
    choices: [false, true]
    title: Prep moves queue trouble
    text: Weak hits and misses on prep moves queue complications, as those on main moves do.
