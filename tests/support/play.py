"""Running a game's rules with chosen dice and answers."""

from rulepress.engine.answerers import Answerer
from rulepress.engine.machine import Machine
from rulepress.engine.request import as_written
from rulepress.engine.state import named, new_state, with_stated


class Scripted(Answerer):
    """Faces in the order in which they are thrown; answers and draws by name."""

    def __init__(self, faces, answers):
        self.faces = list(faces)
        self.answers = {k: list(v) if isinstance(v, list) else v for k, v in answers.items()}
        self.asked = set()

    def roll(self, site, dice):
        def next_face(possible):
            assert self.faces, f"no face is left for {dice} at {site.span}"
            assert self.faces[0] in possible
            return self.faces.pop(0)

        return dice.throw(next_face)

    def draw(self, site, options):
        return self.choice(site, options, options[0], None)

    def choice(self, site, options, default, prompt):
        self.asked.add(site.name)
        answer = self.answers.get(site.name, default)
        if isinstance(answer, list):
            answer = answer.pop(0) if answer else default
        assert options is None or answer in options, f"{answer} is not on offer: {options}"
        return answer

    words = choice


class Table:
    """A game under way. `table["gold"]` reads a track or a list."""

    def __init__(self, game, character=None, **tracks):
        self.game = game
        start = new_state(game, character and as_written(character))
        self.machine = Machine(game, Answerer(), with_stated(game, start, as_written(tracks)))

    def __getitem__(self, name):
        return named(self.game, self.machine.state)[name]

    def run(self, routine, /, dice=(), **answers):
        """Make a move, with its turn, or run a procedure. A record is answered by its serial."""
        script = self.machine.answerer = Scripted(dice, answers)
        before, move = self.machine.state, self.game.rules.moves.get(routine)
        try:
            if move and not move.free and (turn := self.game.rules.turn) and turn.before:
                self.machine.run(turn.before)
            results = self.machine.make_move(routine) if move else self.machine.run(routine)
        except Exception:
            self.machine.state = before
            raise
        assert not script.faces, "some faces were never thrown"
        assert script.asked >= answers.keys(), "some answers were never asked for"
        return results
