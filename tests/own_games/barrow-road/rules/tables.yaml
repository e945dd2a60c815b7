tables:
  hoard:
    roll: d100
    columns: [d100, Find]
    rows:
      01-40: Potsherds and bones
      41-70: {find: 2d6 silver pennies, do: silver += 2d6}
      71-85:
        find: A jewel from {{ ref(jewels) }}
        text: Add its value to your Silver.
        do: silver += roll(jewels).value_sp
      86–95: {find: A curse, do: roll(curses)}
      96-00:
        find: Roll twice more
        text: ""
        do: |
          for i in range(2):
            roll(hoard)
  jewels:
    roll: 1d100
    columns: [d100, Jewel, Value (sp)]
    rows:
      01-50: [Amber bead, 10]
      51-80: [Jet brooch, 25]
      81-99: [Garnet ring, 50]
      00: [Gold torc, 200]
  curses:
    roll: d%
    rows:
      01-60: Cold hands, for a week
      61-90: {text: "Grave cough: lose 1 hit point", do: hp -= 1}
      91-00: {text: "The wight wakes: lose d6 hit points", do: hp -= 1d6}
