"""A small invented rulebook that uses every kind of node, for testing the writers."""

import io
from functools import cache

import yaml
from PIL import Image, ImageDraw

from rulepress.document import tree as t
from rulepress.model.design import Design
from rulepress.resources import TEMPLATES


def book_of(*blocks, **design_overrides) -> t.Book:
    """A book of one chapter, with the anchor `one`. It may show the sample's two images."""
    chapter = t.Chapter("One", "one", tuple(blocks), "1")
    return t.Book("test", "Test", (chapter,), Design(**design_overrides), _words(), files=_files())


def sample_book(**design_overrides) -> t.Book:
    return t.Book(
        name="lantern-road",
        title="Lantern Road",
        subtitle="A game of night couriers on the salt marsh",
        authors=("The Lantern Road project",),
        edition="Version 1.2",
        chapters=(_road(), _rolling(), _moves(), _play(), _marsh(), _odds(), _glossary(), _index()),
        design=Design(**design_overrides),
        words=_words(),
        blurb=(
            para(
                "The causeway drowns twice a day, and the post must still get through. Carry the "
                "letters, mind the tide, and keep your lantern lit."
            ),
        ),
        credits=(
            para("This book is a sample: the game in it was invented to fill these pages."),
            para(
                "Its text is under ",
                t.Link("https://example.org/licence?id=by_4.0&lang=en#terms", line("a licence")),
                " that lets you share it.",
            ),
        ),
        files=_files(),
    )


def line(*parts) -> t.Inlines:
    """Inlines from strings and nodes."""
    return tuple(t.Text(part) if isinstance(part, str) else part for part in parts)


def para(*parts) -> t.Paragraph:
    return t.Paragraph(line(*parts))


def strong(text):
    return t.Styled("strong", line(text))


def emphasis(text):
    return t.Styled("emphasis", line(text))


def items(marker, *entries, start=1) -> t.Items:
    """A list whose entries are strings, or tuples of blocks."""
    return t.Items(marker, tuple((para(e),) if isinstance(e, str) else e for e in entries), start)


def table(header, rows, align=None, caption="", anchor="", chances=()) -> t.Table:
    """A table whose cells are strings, or tuples of strings and nodes."""

    def cells(row):
        return tuple(line(cell) if isinstance(cell, str) else line(*cell) for cell in row)

    return t.Table(
        cells(header),
        tuple(map(cells, rows)),
        tuple(align or ["left"] * len(header)),
        line(caption) if caption else (),
        anchor,
        tuple(chances),
    )


def _words():
    return yaml.safe_load((TEMPLATES / "words" / "en.yaml").read_text(encoding="utf-8"))


def _files():
    return {"images/dusk.png": _png(), "images/map.svg": _SVG}


@cache
def _png():
    """A dusk sky with a low sun."""
    picture = Image.new("RGB", (600, 300), "#1c2430")
    pen = ImageDraw.Draw(picture)
    for y in range(230):
        pen.line((0, y, 600, y), (30 + y * 2 // 3, 40 + y // 3, 90))
    pen.chord((350, 180, 450, 280), 180, 360, "#ffe09a")
    picture.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


_SVG = b"""<svg xmlns="http://www.w3.org/2000/svg" width="400" height="160" viewBox="0 0 400 160">
<rect width="400" height="160" rx="8" fill="#dfe8e4"/>
<path d="M0 120 Q100 80 200 125 T400 105 V160 H0Z" fill="#9db8bd"/>
<path d="M40 60 C120 10 160 110 240 70 S330 40 360 55" fill="none" stroke="#a8431f"
 stroke-width="4" stroke-dasharray="9 6"/>
<circle cx="40" cy="60" r="9" fill="#1c2430"/><circle cx="240" cy="70" r="6" fill="#1c2430"/>
<circle cx="360" cy="55" r="9" fill="#1c2430"/>
</svg>
"""


def _heading(level, text):
    return t.Heading(level, line(text), text.lower().replace(" ", "-"))


def _callout(role, title, *parts):
    return t.Box(role, line(title), (para(*parts),))


def _road():
    blocks = (
        para(
            "Between the mainland and the island town of Saint Brée lie nine miles of salt marsh. "
            "One causeway crosses it, and the sea covers that twice a day. You are a ",
            t.Anchor("term-courier"),
            strong("courier"),
            ", sworn to carry the night post over before the water comes.",
            t.Footnote((para("By day the post goes by boat, which nobody finds heroic."),)),
            " Most nights you manage it.",
        ),
        t.Figure(
            t.Image("images/dusk.png", "The sun low over a dark marsh"),
            line("The last of the light, seen from the toll house."),
            "figure-dusk",
        ),
        _heading(2, "What you need"),
        items(
            "bullet",
            "Two to four players, and an evening.",
            (
                para("Dice of two kinds:"),
                items("bullet", "two six-sided dice for each courier;", "a d100 for the marsh."),
            ),
            (para("A copy of the map ", t.Image("images/map.svg", "map"), " and a pencil."),),
        ),
        t.Quote(
            (
                para("“Walk where the samphire grows, and never where the water shines.”"),
                para("— painted over the toll house door"),
            )
        ),
        _heading(2, "Your courier"),
        para(
            "Share 2, 1 and 0 among ",
            emphasis("Stride"),
            ", ",
            emphasis("Wits"),
            " and ",
            emphasis("Nerve"),
            ". Then read ",
            t.Ref("making-a-roll", line("Making a roll"), page=True),
            " and skim ",
            t.Ref("moves", line("the moves")),
            ". Nothing else needs learning before the first crossing.",
        ),
        _heading(3, "Oil and tide"),
        para(
            t.Anchor("term-oil"),
            "Your lantern starts with four measures of oil: ",
            t.Boxes(6, 4),
            t.LineBreak(),
            "The tide starts out, and only ever rises: ",
            t.Boxes(8),
        ),
        _heading(4, "Running dry"),
        para(
            "With no oil you roll at −1 and ",
            t.Styled("strike", line("may not")),
            " should not leave the causeway. ",
            t.Styled("tag", line("Added")),
            " A companion may pour you one measure of theirs at any milestone.",
        ),
        _callout("note", "Safety", "Drowning is a theme here. Agree first how closely to show it."),
        t.Divider(),
        para("Keep a log as you go, one ", t.Code("mile: oil/tide"), " entry to a line:"),
        t.CodeBlock("1: 4/0  dry, wind from the west\n2: 3/1  lost the path\n   # found a boot"),
    )
    return t.Chapter("The Road at Night", "road", blocks, "1")


def _rolling():
    results = table(
        ("Total", "Result", "Tide"),
        [("≤ 6", "Miss", "+2"), ("7–9", "Weak hit", "+1"), ("≥ 10", "Strong hit", "±0")],
        ("center", "left", "right"),
        "Reading the dice",
        "table-results",
    )
    steps = items(
        "number",
        "Say what you do, and choose the stat that fits.",
        (para("Roll two dice and add the stat: ", t.Die(4), " ", t.Die(3), " + 2 → 9."),),
        "Burn oil if you wish: each measure adds 1, up to 2 × your Nerve.",
        (para("Read the total on ", t.Ref("table-results", line("the table"), page=True), "."),),
    )
    checks = items(
        "check", "Seal the satchel.", "Fill and trim the lantern.", "Ask the keeper about the tide."
    )
    weather = table(
        ("Weather", "On the causeway", "Off the causeway"),
        [
            (
                (strong("Clear"),),
                "You see the next two milestones and anyone who stands between them.",
                "The channels shine, so you may avoid them without a roll.",
            ),
            (
                (strong("Fog"),),
                "Sound carries strangely. Each mile costs one more measure of oil.",
                (
                    "Every move is at −1, and a miss always leaves you lost.",
                    t.Footnote((para("Even a courier who was born on the marsh."),)),
                ),
            ),
            (
                (strong("Gale"),),
                ("The tide rises early: mark ", t.Boxes(2, 2), " before you set out."),
                "Nobody has tried it & come back; 100% of the keepers advise against it.",
            ),
        ],
        caption="Weather",
        anchor="table-weather",
    )
    blocks = (
        para(
            "Roll only when the marsh could take something from you. The rest of the time, say "
            "what your courier does and the others will tell you what the lantern shows."
        ),
        _heading(2, "Making a roll"),
        t.Box("card", line("The roll"), (steps,), line("Procedure"), "procedure-roll"),
        results,
        _callout(
            "tip",
            "Spend early",
            "Oil left at the far gate is worth nothing. If total <= 6 by one point, burn it.",
            t.Footnote((para("The odds are in ", t.Ref("odds", line("the appendix")), "."),)),
        ),
        para("The faces are ", *(t.Die(n) for n in range(1, 7)), "; a d10 is ", t.Die(10, 10), "."),
        _heading(2, "Setting out"),
        t.Box(
            "card", line("Before each crossing"), (checks,), line("Checklist"), "setting-out-list"
        ),
        weather,
        _callout("warning", "High water", "When the last tide box is marked, the road is gone."),
    )
    return t.Chapter("Rolling the Dice", "rolling", blocks, "2")


def _move(name, stat, trigger, *outcomes):
    labels = (("Strong hit", "good"), ("Weak hit", "mixed"), ("Miss", "bad"))
    bands = (
        t.Band(line(label), tone, (para(outcome),))
        for (label, tone), outcome in zip(labels, outcomes, strict=True)
    )
    lead = (para(strong(trigger), f", roll +{stat}."), para("Each companion who helps adds 1."))
    anchor = "move-" + name.lower().replace(" ", "-")
    return t.Box("card", line(name), (*lead, *bands), line(f"Move · roll +{stat}"), anchor)


def _moves():
    blocks = (
        para(
            "Three moves cover a crossing. When two seem to fit, the one with more at stake does."
        ),
        _heading(2, "On the way"),
        _move(
            "Press On",
            "Stride",
            "When you walk a mile in the dark",
            "You reach the next milestone dry. +1 Mile.",
            "You get there, but slowly, feeling for the stones with your feet. +1 Mile, +1 Tide.",
            "The road is not where you left it. +2 Tide, and roll on the marsh table.",
        ),
        _move(
            "Read the Water",
            "Wits",
            "When you stop to study the channels",
            "Ask two questions about the way ahead, and take +1 when you act on the answers.",
            "Ask one question. −1 Oil.",
            "You watch too long. +2 Tide.",
        ),
        _heading(2, "In trouble"),
        _move(
            "Hold the Light",
            "Nerve",
            "When something out there calls your name",
            "It goes quiet, and lets you pass.",
            "Choose one: give it a letter from the satchel, or burn 2 Oil to drive it off.",
            "You answer. The lantern goes out.",
        ),
        t.Band(line("Any result"), "neutral", (para("Note the mile in your log."),)),
    )
    return t.Chapter("Moves", "moves", blocks, "3")


_TURNS = (
    ("Press On", 5, 4, "Strong hit", "The first mile is cobbled and the wind is behind her."),
    ("Press On", 3, 2, "Weak hit", "Weed covers the stones, and she slows to a shuffle."),
    ("Read the Water", 6, 3, "Strong hit", "She sees that the east channel is filling first."),
    ("Press On", 1, 2, "Miss", "The milestone she was making for turns out to be a heron."),
    ("Hold the Light", 4, 2, "Weak hit", "A voice asks, politely, if there is any post for it."),
    ("Press On", 6, 6, "Strong hit", "She runs, and for once the road runs with her."),
    ("Press On", 2, 4, "Weak hit", "Water is over her ankles when the gate lamp shows."),
    ("Press On", 5, 5, "Strong hit", "The keeper has the kettle on before she can knock."),
)


def _play():
    turns = tuple(
        t.Beside(
            line(f"Turn {number}: {move}"),
            (
                para(t.Die(first), " ", t.Die(second), f" + 2 = {first + second + 2}"),
                para(strong(result)),
                para(f"Tide {number - 1} → {number}", t.LineBreak(), "Oil 3"),
            ),
            (
                para(
                    f"{story} Her player describes the satchel knocking at her hip and the small "
                    "circle of light, and asks the table what lies just outside it."
                ),
                para(emphasis("“Reeds,”"), " somebody says. ", emphasis("“Mostly reeds.”")),
            ),
        )
        for number, (move, first, second, result, story) in enumerate(_TURNS, 1)
    )
    opening = para("The courier has Stride 2, a full lantern and eleven letters.")
    blocks = (
        para("Here is one whole crossing, with the dice beside the story."),
        t.Box(
            "example", line("The spring tide"), (opening, *turns), line("Example"), "spring-tide"
        ),
    )
    return t.Chapter("A Crossing", "crossing", blocks, "4")


def _marsh():
    kinds = ("A drowned", "A burning", "A whispering", "An empty", "A stolen")
    things = ("bell", "cart", "eel trap", "punt", "milestone")
    things += ("mailbag", "chapel", "lantern", "scarecrow", "gate")
    finds = [f"{kind} {thing}" for thing in things for kind in kinds]
    rows = [(f"{2 * n + 1:02}–{2 * n + 2:02}", find) for n, find in enumerate(finds)]
    blocks = (
        para("When a move sends you here, roll a d100 and work what you find into the story."),
        t.Figure(
            t.Image("images/map.svg", "A dashed road between three stations"),
            line("The causeway, with the refuge at the sixth mile."),
            "figure-map",
        ),
        _heading(2, "Things in the reeds"),
        table(("d100", "You find"), rows, ("center", "left"), "Finds", "table-finds", [0.02] * 50),
    )
    return t.Chapter("The Marsh", "marsh", blocks, "5")


def _odds():
    outcomes = (
        t.Series("Strong hit", (6 / 36, 10 / 36, 15 / 36, 21 / 36), "good"),
        t.Series("Weak hit", (15 / 36, 16 / 36, 15 / 36, 12 / 36), "mixed"),
        t.Series("Miss", (15 / 36, 10 / 36, 6 / 36, 3 / 36), "bad"),
    )
    totals = t.Series("Chance", tuple((6 - abs(n - 7)) / 36 for n in range(2, 13)))
    oil = (4.0, 3.4, 2.7, 2.1, 1.2)
    lines = (
        t.Series("Careful", oil, "good", tuple((n - 0.3, n + 0.3) for n in oil)),
        t.Series("Reckless", (4.0, 2.6, 1.5, 0.7, 0.2), "bad"),
    )
    stacked = t.Chart("stacked", ("+0", "+1", "+2", "+3"), outcomes, "Results by stat", "Stat")
    bars = t.Chart("bars", tuple(map(str, range(2, 13))), (totals,), "Totals of two dice", "Total")
    by_mile = t.Chart("lines", tuple("13579"), lines, "Oil left by mile", "Mile", percent=False)
    blocks = (
        para("A point of any stat is worth about one miss in nine."),
        t.Figure(stacked, line("How each stat changes the result."), "chart-results"),
        t.Figure(bars, line("The total of two dice."), "chart-totals"),
        t.Figure(by_mile, line("Oil left, for two ways of playing."), "chart-oil"),
    )
    return t.Chapter("The Odds", "odds", blocks, "A", appendix=True)


def _glossary():
    meanings = {
        "Courier": "A player's character, sworn to carry the night post.",
        "Milestone": "One of nine marked stones. Companions may share oil there.",
        "Oil": "What the lantern burns. Spend it to add to a roll.",
        "Tide": "The clock of a crossing. When it fills, the causeway is under water.",
    }
    blocks = tuple(
        t.Definition(line(term), (para(meaning),), f"glossary-{term.lower()}")
        for term, meaning in meanings.items()
    )
    return t.Chapter("Glossary", "glossary", blocks)


def _index():
    moves = tuple(
        t.IndexEntry(name, ("move-" + name.lower().replace(" ", "-"),))
        for name in ("Hold the Light", "Press On", "Read the Water")
    )
    entries = (
        t.IndexEntry("Courier", ("term-courier", "your-courier", "glossary-courier")),
        t.IndexEntry("Finds", ("table-finds",)),
        t.IndexEntry("Moves", (), moves),
        t.IndexEntry("Oil", ("term-oil", "glossary-oil"), (t.IndexEntry("odds", ("chart-oil",)),)),
        t.IndexEntry("Rolling", ("making-a-roll", "procedure-roll")),
        t.IndexEntry("Tide", ("oil-and-tide", "spring-tide", "glossary-tide")),
        t.IndexEntry("Weather", ("table-weather",)),
    )
    return t.Chapter("Index", "index", (t.Index(entries),))
