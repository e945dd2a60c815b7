accept:
  range action_roll.assets from roll_with_stat: >
    Nothing limits how many assets may help. The range is the usual one, and any score can be read.
