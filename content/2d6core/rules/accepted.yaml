accept:
  unreachable resolve convergence lock with layer=air_gapped:
    when: air_gapped == one_die
    why: The original keeps one die here. The option `air_gapped=doubled` opens both bands.
  unreachable resolve drift with context=scope_mismatch: >
    A scope mismatch is meant to turn every total that would drift into Divergence.
  range compare.attack from defend: >
    The highest Attack already holds the whole bonus for devices, so armor adds nothing to it.
