policies:
  studious:
    character: imre
    until: dawn == 8 or crisis_clock == 6
    moves:
      - ask_a_question
      - move: hold_steady
        if: forward
      - read_the_chart
    report: {quiet night: crisis_clock < 6}
