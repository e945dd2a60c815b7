"""The outputs that a build can write, and what is asked of one build."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from pathlib import Path

from msgspec import Struct, field

from rulepress.diagnostics import suggest, wrong_call
from rulepress.writers.settings import Files, Profile, Settings


class Output(Struct, frozen=True):
    """Functions are named by their path below `writers`, and imported only when they run."""

    #: `(book, settings) -> Files`; for the sheets, `(game, settings, names) -> Files`.
    write: str
    #: If it offers the other outputs, `(downloads, their files) -> Files` makes its copies.
    attach: str = ""
    #: Whether it starts another program, which keeps nothing from one call for the next.
    runs_program: bool = False


SHEETS = "sheets"
OUTPUTS = {
    "pdf": Output("typst.write"),
    "latex": Output("latex.write"),
    SHEETS: Output("sheets.write"),
    "wiki": Output("dokuwiki.write", attach="dokuwiki.download_files"),
    "site": Output("html.write", attach="html.download_files"),
}
PDF_ENGINES = {"typst": OUTPUTS["pdf"], "latex": Output("latex.write_pdf", runs_program=True)}
PROFILES = ("screen", "print", "booklet")


def writer(path: str) -> Callable[..., Files]:
    package, _, name = path.rpartition(".")
    function: Callable[..., Files] = getattr(import_module(f"rulepress.writers.{package}"), name)
    return function


class Request(Struct, frozen=True):
    to: Sequence[str] = tuple(OUTPUTS)
    #: Each game is written to the folder of its name below this one.
    out: Path = Path("build")
    options: Mapping[str, str] = field(default_factory=dict)
    pdf_engine: str = "typst"
    profile: Profile = "screen"
    templates: Path | None = None
    #: Warnings stop the build too.
    strict: bool = False
    #: These two take the place of the game's own design.
    size: str | None = None
    columns: int | None = None
    #: Whether outputs that can offer the others for download do so.
    downloads: bool = True

    def __post_init__(self) -> None:
        for name in self.to:
            require_one_of(name, tuple(OUTPUTS), "output")
        require_one_of(self.pdf_engine, tuple(PDF_ENGINES), "PDF engine")
        require_one_of(self.profile, PROFILES, "profile")
        if not self.to:
            raise wrong_call("no output is named", suggest("", OUTPUTS))
        if self.columns not in (None, 1, 2):
            raise wrong_call(f"a page has 1 or 2 columns, not {self.columns}")
        if self.templates and not self.templates.is_dir():
            raise wrong_call(f"there is no folder of templates `{self.templates}`")

    @property
    def settings(self) -> Settings:
        return Settings(self.profile, self.templates)

    @property
    def wanted(self) -> dict[str, Output]:
        return {name: output for name, output in self._outputs.items() if name in self.to}

    @property
    def needed(self) -> dict[str, Output]:
        """The wanted outputs, and those that they offer for download."""
        offers = self.downloads and any(output.attach for output in self.wanted.values())
        return {
            name: output
            for name, output in self._outputs.items()
            if name in self.to or (offers and not output.attach)
        }

    @property
    def _outputs(self) -> dict[str, Output]:
        return OUTPUTS | {"pdf": PDF_ENGINES[self.pdf_engine]}


def require_one_of(word: str, known: Sequence[str], noun: str) -> None:
    if word not in known:
        raise wrong_call(f"there is no {noun} `{word}`", suggest(word, known))
