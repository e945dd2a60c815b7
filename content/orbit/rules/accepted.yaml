accept:
  unreachable take_action failure with difficulty=easy: >
    Only a 1 misses an Easy task, and two 1s are doubles, so every such failure is strong.
