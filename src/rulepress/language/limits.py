"""How far a game's rules may go. Each is far above what a real book needs."""

MAX_NUMBER = 10**15
MAX_DICE = 1_000
MAX_SIDES = 10_000
#: Items in one list, and characters in one text that a rule makes.
MAX_ITEMS = 10_000
#: Lines run, items visited and dice thrown in one move.
MAX_STEPS = 200_000
#: The same, for all the fixed lists and values that are worked out when a game loads.
MAX_FOLDING = 2_000_000
MAX_CALL_DEPTH = 50
#: Characters in one `do` or one expression.
MAX_RULE_LENGTH = 20_000
MAX_EXPRESSION_DEPTH = 50
MAX_LOOP_DEPTH = 8
#: Different results of one roll, when all of them are counted.
MAX_OUTCOMES = 200_000
