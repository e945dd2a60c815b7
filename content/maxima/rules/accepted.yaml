accept:
  unreachable check passed with condition=disabled:
    when: components
    why: A check that needs a disabled component fails outright, as the rule intends.
