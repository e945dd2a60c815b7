"""A game's prose and rules, put together as one book."""

import posixpath
from collections.abc import Mapping

from rulepress.diagnostics import Problems, Source, error
from rulepress.document import inline_calls
from rulepress.document import tree as t
from rulepress.document.back_matter import add_glossary, make_index
from rulepress.document.blocks import cards, decisions, examples, odds, state, studies, tables
from rulepress.document.chapters import numbered, open_chapter, read_chapters, read_file
from rulepress.document.draft import Calls, Draft
from rulepress.document.markdown.reader import Reader
from rulepress.document.words import load_words
from rulepress.model.design import FONT_SUFFIXES, Design
from rulepress.model.game import Game
lazy from rulepress.analysis.replay import Replay
lazy from rulepress.document.memory import Memory

CALLS = Calls(
    inlines={
        "ref": inline_calls.ref,
        "link": inline_calls.ref,
        "index": inline_calls.index,
        "die": inline_calls.die,
        "boxes": inline_calls.boxes,
        "signed": inline_calls.signed,
        "chance": odds.chance,
        "fraction": odds.chance,
        "average": odds.average,
    },
    blocks={
        "table": tables.place_table,
        "move": cards.place_one,
        "procedure": cards.place_one,
        "moves": cards.place_moves,
        "tracks": state.place_tracks,
        "fields": state.place_fields,
        "character": state.place_character,
        "example": examples.place_example,
        "odds": odds.place_odds,
        "chart": odds.place_chart,
        "study": studies.place_study,
        "study_chart": studies.place_study_chart,
        "options": decisions.place_options,
        "rulings": decisions.place_rulings,
    },
)


def make_book(
    game: Game,
    problems: Problems | None = None,
    replays: Mapping[str, Replay] | None = None,
    memory: Memory | None = None,
) -> t.Book:
    """Raises GameError with every problem; otherwise warnings go to `problems`.

    An example that is not among `replays` is replayed when a chapter places it.
    """
    draft = new_draft(game, replays)
    info, reader, places = game.info, Reader(draft), draft.places
    chapters = read_chapters(draft, memory.read_file if memory else read_file)
    blurb, credits = reader.blocks(info.blurb), reader.blocks(info.credits)
    add_glossary(draft, chapters)
    index = open_chapter(draft, draft.words["index"]) if draft.marks else None
    design = _design(draft)
    title, subtitle = (t.plain_text(reader.line(text)) for text in (info.title, info.subtitle))

    places.name_anchors()
    finished = [
        t.Chapter(
            chapter.title,
            places.anchor(chapter.anchor),
            memory.resolve(draft, chapter) if memory else places.resolve(tuple(chapter.blocks)),
            number,
            chapter.appendix,
        )
        for chapter, number in numbered(chapters)
    ]
    if index and (entries := make_index(draft, places.resolved)).entries:
        finished.append(t.Chapter(index.title, places.anchor(index.anchor), (entries,)))
    book = t.Book(
        name=game.name,
        title=title or str(game.title),
        chapters=tuple(finished),
        design=design,
        words=draft.words,
        subtitle=subtitle,
        authors=tuple(map(str, info.authors)),
        edition=_edition(draft),
        blurb=places.resolve(blurb),
        credits=places.resolve(credits),
        files=draft.files,
        printed=frozenset([*places.rules, *draft.printed]),
    )
    draft.problems.raise_errors()
    if problems is not None:
        problems.add(*draft.problems)
    return book


def read_fragment(game: Game, source: str, files: dict[str, bytes] | None = None) -> t.Blocks:
    """Markdown outside any chapter, such as `{{ move(x) }}` on a sheet. Raises GameError.

    A link to anything outside it becomes plain text. Its pictures are added to `files`.
    """
    draft = new_draft(game, None)
    blocks = Reader(draft).blocks(source if isinstance(source, Source) else Source(source))
    draft.places.name_anchors()
    blocks = draft.places.resolve(blocks, strict=False)
    draft.problems.raise_errors()
    if files is not None:
        files.update(draft.files)
    return blocks


def read_title(game: Game) -> str:
    """The title that the game's book has. Raises GameError."""
    draft = new_draft(game)
    title = t.plain_text(Reader(draft).line(game.info.title))
    draft.problems.raise_errors()
    return title or str(game.title)


def new_draft(game: Game, replays: Mapping[str, Replay] | None = None) -> Draft:
    problems = Problems()
    return Draft(game, load_words(game.info, problems), CALLS, problems, dict(replays or {}))


def _design(draft: Draft) -> Design:
    """Takes in the cover and the fonts, and names them as Book.files does."""
    design = draft.game.info.design
    cover, fonts = design.cover, []
    if cover:
        with draft.problems.collect():
            cover = Source(draft.add_image(cover, cover.span), cover.span)
    for path in design.fonts.files:
        with draft.problems.collect():
            if not path.lower().endswith(FONT_SUFFIXES):
                hint = "use a TrueType (.ttf) or OpenType (.otf) file"
                raise error(f"`{path}` is not a kind of font that a book can use", path.span, hint)
            name = posixpath.normpath(path)
            draft.files[name] = draft.read_file(name, path.span)
            fonts.append(Source(name, path.span))
    faces = design.fonts.model_copy(update={"files": fonts})
    return design.model_copy(update={"cover": cover, "fonts": faces})


def _edition(draft: Draft) -> str:
    game = draft.game
    changed = [
        draft.words.text("labelled", Label=spec.title or game.label(name), value=game.show(value))
        for name, spec in game.info.options.items()
        if (value := game.options[name]) != game.symbols.options[name].choices[0]
    ]
    version: str = game.info.version
    if version[:1].isdigit():
        version = draft.words.text("version", number=version)
    return " · ".join(filter(None, [version, *changed]))
