from tests.support.games import game_of, problems_of

OPTIONS = "options: {tone: [light, grim]}\n"
FILES = {
    "rules/light.yaml": "when: tone == light\nnumbers: {cost: 1}\nsets: {ends: [win]}",
    "rules/grim.yaml": """
        when: tone == grim
        numbers: {cost: 3}
        sets: {ends: [win, die]}
        tracks: {dread: {}}
    """,
}


def test_a_file_with_when_is_kept_or_left_out_whole():
    light, grim = game_of(OPTIONS, FILES), game_of(OPTIONS, FILES, tone="grim")
    assert (light.rules.numbers, list(light.rules.tracks)) == ({"cost": "1"}, [])
    assert (grim.rules.numbers, list(grim.rules.tracks)) == ({"cost": "3"}, ["dread"])
    assert (light.symbols.sets["ends"], grim.symbols.sets["ends"]) == (("win",), ("win", "die"))


def test_naming_something_from_a_file_that_is_left_out_gives_its_condition():
    (problem,) = problems_of(OPTIONS + "moves: {brood: {do: dread = 1}}", FILES)
    assert "tone == grim" in f"{problem.message} {problem.hint}"


def test_an_option_that_does_not_apply_keeps_its_default_and_says_so():
    yaml = "options: {tone: [light, grim], gore: {choices: [false, true], when: tone == grim}}"
    idle, live = game_of(yaml, gore="true"), game_of(yaml, tone="grim", gore="true")
    assert (idle.options["gore"], live.options["gore"]) == (False, True)
    assert [(w.message, w.hint) for w in idle.warnings] == [
        ("the option `gore` has no effect here", "it needs `tone == grim`")
    ]
    assert live.warnings == game_of(yaml).warnings == ()
