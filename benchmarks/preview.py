"""From saving a file to the updated page in `serve`, asked for as the browser does."""

import json
import re
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.games import write_game
from benchmarks.measure import RULEPRESS, Row, duration, typical
from benchmarks.pdf import cold_build

_SAVES = 7
#: Seconds between two saves, in which the server comes to rest.
_PAUSE = 1
_PATIENCE = 60
#: None of them stands in the book.
_NUMBERS = count(70_001)
_ONE_MORE_TABLE = "\n\n{{{{ table(table_3_1) }}}}\n\n{}\n\n"
_ONE_MORE_MOVE = r"moves:\n  rest_{0}: {{do: health += 1}}\n\1text: When {0} "


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        game, out = write_game(Path(name, "game"), 300), Path(name, "out")
        site = ("--to", "site", "--no-downloads")
        cold = typical(cold_build(out, game, *site) for _ in range(3)).seconds
        chapter = game / "book" / "10.md"
        heading = chapter.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# ")
        pages = (out / "game" / "site").glob("*.html")
        page = next(p.name for p in pages if p.stem == heading.lower().replace(" ", "-"))
        rules = game / "rules" / "9.yaml"
        edits = {
            "a chapter": (chapter, "\n\n", "\n\n{} "),
            "a chapter with one more table": (chapter, "\n\n", _ONE_MORE_TABLE),
            "a rule's words": (rules, "text: When ", "text: When {} "),
            "a rule's number": (rules, r"loss: \d+", "loss: {}"),
            "a new move": (rules, r"(?s)moves:\n(.*?)text: When ", _ONE_MORE_MOVE),
            "a label of every move": (game / "rules" / "core.yaml", "text: Miss", "text: Miss {}"),
        }
        with _serving(game) as server:
            for kind, edit in edits.items():
                seconds = median(_save(server, page, *edit) for _ in range(_SAVES))
                yield Row(
                    f"Save {kind} to updated page, 300 pages",
                    duration(seconds),
                    f"cold site {duration(cold)}",
                    f"{cold / seconds:.1f}× as fast",
                    cold >= 10 * seconds,
                )


@contextmanager
def _serving(game: Path) -> Iterator[HTTPConnection]:
    command = [*RULEPRESS, "serve", game, "--port", "0"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=game.parent, text=True, **streams) as process:
        try:
            assert process.stdout
            address = re.search(r"http://(127\.0\.0\.1:\d+)", process.stdout.readline())
            if not address:
                raise SystemExit("`serve` did not start")
            with closing(HTTPConnection(address[1], timeout=_PATIENCE)) as server:
                yield server
        finally:
            process.send_signal(signal.SIGINT)


def _get(server: HTTPConnection, path: str) -> str:
    server.request("GET", path)
    return server.getresponse().read().decode()


def _save(server: HTTPConnection, page: str, file: Path, old: str, new: str) -> float:
    """Type a fresh number into `new`, in the place of `old`, and wait until the page has it."""
    _get(server, f"/site/{page}")
    time.sleep(_PAUSE)
    status, word = json.loads(_get(server, "/status")), str(next(_NUMBERS))
    text = re.sub(old, new.format(word), file.read_text(encoding="utf-8"), count=1)
    start = time.perf_counter()
    file.write_text(text, encoding="utf-8")
    while time.perf_counter() - start < _PATIENCE:
        status = json.loads(_get(server, f"/status?seen={status['seen']}"))
        if word in _get(server, f"/site/{page}"):
            return time.perf_counter() - start
    raise SystemExit(f"an edit of {file.name} did not reach {page}")
