labels:
  story: Narrative devices
  wall_hanger: Wall-Hanger
  smoking_gun: Smoking Gun
  thin_armor: Thin Plot Armor
  thick_armor: Thick Plot Armor
  red_herring: Red Herring
  foreshadow_token: Foreshadow Token
  callback_coupon: Callback Coupon
  cliffhanger_hook: Cliffhanger Hook
  deus_ex_patch: Deus Ex Patch
  no_device: None
  offense: Attack
  no_slot: Neither
  after_long_rest: Long rest
  absent: Not set up
  weapon: Attack device
  armor: Defense
  use_coupon: Spend the Coupon

sets:
  recharges: [each_scene, after_long_rest]
  guns: [smoking_gun, wall_hanger]
  armors: [thin_armor, thick_armor]
  declining: [no_device]

numbers:
  device_cap: 2
  coupon_coherence: 1
  hook_coherence: 1

tables:
  devices:
    title: Narrative devices
    columns: [Device, Slot, Returns, Bonus]
    rows:
      wall_hanger:
        cells: [offense, each_scene, +1]
        text: >
          A detail from an earlier scene comes to hand. Before you roll, take
          {{ signed(wall_hanger.bonus) }} on your Attack.
      smoking_gun:
        cells: [offense, each_scene, +2]
        text: >
          The whole story has been pointing at this. Before you roll, take
          {{ signed(smoking_gun.bonus) }} on your Attack.
      thin_armor:
        cells: [defense, each_scene, +1]
        text: >
          It was only ever going to be a scratch. Once you see the Foe Attack, take
          {{ signed(thin_armor.bonus) }} against it.
      thick_armor:
        cells: [defense, each_scene, +2]
        text: >
          You are needed in the next chapter. Once you see the Foe Attack, take
          {{ signed(thick_armor.bonus) }} against it.
      red_herring:
        cells: [defense, each_scene]
        text: >
          Say what draws the foe's eye. If it could be believed, the foe's higher die is thrown
          again, and the new face stands.
      foreshadow_token:
        cells: [offense, each_scene, +1]
        text: >
          Set up an object or a line. Refer to it in the next exchange for
          {{ signed(foreshadow_token.bonus) }} on your Attack.
      callback_coupon:
        cells: [no_slot, each_scene]
        text: >
          When you have won an exchange, regain {{ coupon_coherence }} COHERENCE, up to your
          starting value.
      cliffhanger_hook:
        cells: [no_slot, each_scene]
        text: >
          When you would collapse, stay at {{ hook_coherence }} COHERENCE and leave the scene at
          once. You take no further part in it.
      deus_ex_patch:
        cells: [no_slot, after_long_rest]
        text: Reroll one combat roll, yours or the foe's, and accept the second result.

tracks:
  gear:
    title: Devices
    per: devices
    of: [absent, ready, spent]
  foreshadowed: {of: flag}

moves:
  set_up_a_device:
    title: Set Up a Device
    group: story
    added: true
    text: >
      When the story has planted something that could pay off later, say what it is and which
      device it counts as. You can hold one of each kind.
    available: at_ease() and absent in gear
    takes:
      device: {of: devices, allow: "gear[device] == absent"}
    do: |
      gear[device] = ready
      note(device, ": ", ask("What is it, in the story?", name=detail))

  foreshadow:
    group: story
    text: >
      When it is your turn in a fight, spend your Foreshadow Token and point out an object or a
      line. If you refer to it in the next exchange, it is your attack device. If not, it lapses.
    available: fighting() and gear[foreshadow_token] == ready
    do: |
      gear[foreshadow_token], foreshadowed = spent, true
      note("Set up: ", ask("What object or line do you set up?", name=detail))

procedures:
  attack_device:
    gives: {bonus: 0-2}
    do: |
      offered = [gun for gun in guns if gear[gun] == ready]
      if foreshadowed:
        offered = [foreshadow_token] + offered
      bonus, foreshadowed = 0, false
      if offered:
        weapon = choose(offered + declining, "Which device backs your attack?")
        if weapon != no_device:
          gear[weapon] = spent
          bonus = min(devices[weapon].bonus, device_cap)

  # Only armor that would change the result is offered, the thinnest first.
  defend:
    takes: {attack: 9-26, foe_attack: 3-26, bonus: 0-2}
    gives: {defended: number}
    do: |
      defended, offered = attack, []
      for kind in armors:
        if gear[kind] == ready:
          if compare(armored(kind, attack, foe_attack, bonus), foe_attack) != compare(
              attack, foe_attack):
            offered = offered + [kind]
      if offered:
        armor = choose(offered + declining, text(
          "The Foe Attack is ", foe_attack, " and yours is ", attack, ". Spend Plot Armor?"))
        if armor != no_device:
          gear[armor] = spent
          defended = armored(armor, attack, foe_attack, bonus)

  armored:
    takes: {kind: armors, attack: 9-26, foe_attack: 3-26, bonus: 0-2}
    gives: {defended: number}
    do: |
      defended = attack + min(devices[kind].bonus, device_cap - bonus)
      if plot_armor == only_prevents:
        defended = max(attack, min(defended, foe_attack))

  call_back:
    do: |
      if gear[callback_coupon] == ready and coherence < max_coherence:
        if confirm("Spend your Callback Coupon?", default=true, name=use_coupon):
          gear[callback_coupon] = spent
          coherence += coupon_coherence
