format: 1
title: Salvage Space
subtitle: Task Resolution
blurb: >
  Out among the wrecks, nothing is simply done or left undone. Take what you were born with, add
  what you have learned, and throw good luck against bad. One number comes out, and it says how
  well you did, or how badly. One checklist covers every jammed hatch and every gunfight.
credits: |
  This book sets out the task resolution of *Salvage Space*, a setting of *Chronology*, published
  at armageddonmoon.com.

  The design, with its names and numbers, belongs to its author, and no licence to it is claimed
  here. The wording is new. Whatever this edition supplies where the original is silent carries
  a mark, and the appendix of rulings gives the reasons.

design:
  size: a5
  motif: grid
  colours: {accent: "#b4500f", dark: "#16282c", good: "#1f6b62", mixed: "#8a6a12", bad: "#a23327"}
  fonts: {text: Barlow, display: Barlow Condensed}

options:
  ties:
    choices: [reroll, adventurer, opponent]
    title: Ties
    text: >
      Equal degrees in an opposed task are rolled again, or always go to the Adventurer, or always
      to the Opponent.
