"""A cold build of the PDF, beside pandoc to Typst, and Typst alone on our generated source."""

import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

from benchmarks.games import write_game
from benchmarks.measure import (
    RULEPRESS,
    Cost,
    Row,
    duration,
    in_turns,
    profile,
    run,
    shares,
    typical,
)
from benchmarks.peer import Peers

_ROUNDS = {30: 9, 300: 7}
#: By how much a peer's pages and words may differ. Only rulepress fits the ends of chapters.
_PAGES_APART, _WORDS_APART = 0.06, 0.015


def cold_build(out: Path, *arguments: object) -> Cost:
    shutil.rmtree(out, ignore_errors=True)
    return run([*RULEPRESS, "build", *arguments, "--out", out])


def rows() -> Iterator[Row]:
    for pages, rounds in _ROUNDS.items():
        with TemporaryDirectory() as folder:
            yield from compare(Path(folder), pages, rounds)


def compare(folder: Path, size: int, rounds: int) -> Iterator[Row]:
    game, out = write_game(folder / "game", size), folder / "out"
    peers = Peers(game, folder / "peers")

    def profiled() -> dict[str, float]:
        shutil.rmtree(out)
        return shares(game, "--to", "pdf", "--out", out)

    sides = (lambda: cold_build(out, game, "--to", "pdf"), peers.pandoc, peers.typst, profiled)
    *costs, profiles = in_turns(rounds, *sides)
    ours, pandoc, typst = map(typical, costs)
    pages, words = _extent(out / "game" / "game.pdf")
    for pdf in (peers.pandoc_pdf, peers.typst_pdf):
        their_pages, their_words = _extent(pdf)
        if (
            abs(their_pages / pages - 1) > _PAGES_APART
            or abs(their_words / words - 1) > _WORDS_APART
        ):
            raise SystemExit(
                f"{pdf.name} has {their_pages} pages and {their_words} words, "
                f"where ours has {pages} and {words}"
            )
    work, time, long = f"Cold PDF, {pages} pages", duration(ours.seconds), size >= 300
    lead, lag = pandoc.seconds / ours.seconds, ours.seconds / typst.seconds
    beside = f"pandoc to Typst {duration(pandoc.seconds)}"
    yield Row(work, time, beside, f"{lead:.2f}× as fast", lead >= 2 if long else lead > 1)
    beside = f"Typst alone {duration(typst.seconds)}"
    yield Row(work, time, beside, f"{lag:.2f}× as long", lag <= 1.3 if long else None)
    if long:
        memory, beside = f"{ours.mebibytes:.0f} MiB", f"Typst alone {typst.mebibytes:.0f} MiB"
        yield Row(f"{work}: memory", memory, beside, "", ours.mebibytes < 1024)
    yield profile(profiles)


def _extent(pdf: Path) -> tuple[int, int]:
    """Its pages and words."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        if not document.is_tagged():
            raise SystemExit(f"{pdf.name} is not tagged")
        texts = [page.get_textpage().get_text_range() for page in document]
    return len(texts), sum(len(text.split()) for text in texts)
