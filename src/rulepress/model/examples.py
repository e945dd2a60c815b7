"""The shape of a worked example."""

from rulepress.model.base import NOTHING, Conditional, Described, Stated, Written, about


class ExampleStep(Conditional):
    title: Written = about("Its heading; by default the name of the move.", NOTHING)
    set: dict[Written, Stated] = about("Tracks and lists that the player first adjusts.", {})
    move: Written = about("The move that is made.", NOTHING)
    run: Written = about("A procedure to run instead of a move.", NOTHING)
    with_: dict[Written, Stated] = about(
        "Answers to inputs and choices. A list answers one name several times.", {}, alias="with"
    )
    dice: Stated = about(
        "Known rolls, by name or as a list in order: a total, a list of faces, or `?`.", None
    )
    reveal: bool = about("Afterwards, draw the fields that players can see, as in play.", False)
    says: dict[Written, Stated] = about("Claims about results, tracks and lists afterwards.", {})
    adds: dict[Written, list[dict[Written, Written]]] = about(
        "Every record that the step adds, by list.", {}
    )
    always: Written = about("A condition that holds whatever the dice show.", NOTHING)
    chance: dict[Written, Written] = about(
        "Conditions with their chance, as a fraction or a rounded percentage.", {}
    )
    story: Written = about("What happens in the fiction. Markdown.", NOTHING)


class Example(Described):
    options: dict[Written, Written] = about("Options that this example is played under.", {})
    character: Written = about("The character who plays it.", NOTHING)
    start: dict[Written, Stated] = about("Tracks and lists at the start.", {})
    steps: list[ExampleStep] = about("What is done, in order.")
