"""One run of publishing.

The record names each new checksum before its content is sent, and forgets the old one only at
the end. So wherever a run stops, the next can tell its own pages from other people's.
"""

from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from rulepress.diagnostics import GameError, Problem, error, has_errors
from rulepress.pipeline.progress import Watcher
from rulepress.publish.client import Client, Right
from rulepress.publish.items import Item, checksum, items_of
from rulepress.publish.plan import Change, difference, plan
from rulepress.publish.record import Record, decode, record_page


class Edition(Struct, frozen=True):
    """A built game."""

    name: str
    title: str
    #: The wiki writer's files.
    files: Mapping[str, bytes]


class Wishes(Struct, frozen=True):
    dry_run: bool = False
    #: Overwrite and remove what others wrote.
    force: bool = False
    #: Treat what another game published here as this game's.
    take_over: bool = False


class Outcome(Struct):
    changes: list[Change] = field(default_factory=list)
    unchanged: int = 0
    problems: list[Problem] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not has_errors(self.problems)


def publish(
    client: Client, edition: Edition, wishes: Wishes, watcher: Watcher | None = None
) -> Outcome:
    """With a client that has logged in. A failure is in the outcome, beside what was done."""
    run = _Run(client, edition, wishes, watcher or (lambda done, total, name: None))
    try:
        run.compare()
        if run.outcome.ok and not wishes.dry_run:
            run.write()
    except GameError as failure:
        run.outcome.problems += failure.problems
    return run.outcome


class _Run:
    def __init__(self, client: Client, edition: Edition, wishes: Wishes, show: Watcher) -> None:
        self.outcome = Outcome()
        self._client, self._wishes, self._show = client, wishes, show
        self._namespace = client.namespace
        self._record_page = record_page(client.namespace)
        self._contents = items_of(edition.files, client.namespace)
        self._book = {item: checksum(item.kind, data) for item, data in self._contents.items()}
        written = {item: {value} for item, value in self._book.items()}
        self._goal = Record(edition.name, edition.title, written)

    def compare(self) -> None:
        self._show(0, 1, "comparing with the wiki")
        self._wiki = self._client.checksums()
        self._last = self._read_record()
        changes = self.outcome.changes = plan(self._book, self._wiki, self._last.written)
        self.outcome.unchanged = len(self._book) - sum(c.action != "remove" for c in changes)
        for at, change in enumerate(changes):
            kind, name = change.item
            shown = change.conflict or (self._wishes.dry_run and change.action == "update")
            if shown and kind == "page":
                self._show(at, len(changes), f"reading {name}")
                in_book = self._contents.get(change.item, b"").decode()
                change.diff = difference(name, self._client.read(name), in_book)
            if change.conflict and not self._wishes.force:
                self.outcome.problems.append(change.objection())

    def write(self) -> None:
        changes = self.outcome.changes
        if not changes and self._is_recorded(self._goal):
            return
        self._client.require(max((change.right for change in changes), default=Right.EDIT))
        pages = [change.item.id for change in changes if change.item.kind == "page"]
        with self._client.locking([self._record_page.id, *pages]):
            old, new = self._last.written, self._goal.written
            both = {item: {*old.get(item, ()), *new.get(item, ())} for item in {*old, *new}}
            self._save_record(replace(self._goal, written=both))
            for at, change in enumerate(changes):
                self._show(at, len(changes), f"{change.action} {change.item.id}")
                self._apply(change)
            self._read_back()
            kept = {change.item: old[change.item] for change in changes if not change.done}
            self._save_record(replace(self._goal, written={**new, **kept}))

    def _read_record(self) -> Record:
        page, blank = self._record_page, replace(self._goal, written={})
        if page not in self._wiki:
            return blank
        record = decode(self._client.read(page.id), self._namespace)
        if record and not (record.is_of_same_game(self._goal) or self._wishes.take_over):
            raise error(
                f"the namespace `{self._namespace}` holds another game, "
                f"“{record.title}” ({record.game})",
                hint="give each game a --namespace of its own; if this is that game under a new "
                "name,\nor should replace it, add --take-over",
            )
        if not (self._wishes.force or (record and self._is_recorded(record))):
            raise error(
                f"{page}, where rulepress lists what it wrote, was edited on the wiki",
                hint="restore it from its old revisions, or let --force write it anew",
            )
        return record or blank

    def _is_recorded(self, record: Record) -> bool:
        return self._wiki.get(self._record_page) == checksum("page", record.encode(self._namespace))

    def _save_record(self, record: Record) -> None:
        if not self._is_recorded(record):
            text = record.encode(self._namespace)
            self._require_untouched(self._record_page)
            self._client.save(self._record_page.id, text)
            self._wiki[self._record_page] = checksum("page", text)
            if not self._client.holds(self._record_page, self._wiki[self._record_page]):
                raise GameError(_not_stored(self._record_page))

    def _apply(self, change: Change) -> None:
        item = change.item
        self._require_untouched(item)
        if item.kind == "page":
            self._client.save(item.id, self._contents.get(item, b""))
        elif change.action != "remove":
            self._client.upload(item.id, self._contents[item], overwrite=change.action == "update")
        elif not self._client.delete(item.id):
            message = f"the book no longer has {item}, but the wiki keeps it"
            hint = "a wiki keeps a file while any page uses it; the next run will try again"
            self.outcome.problems.append(Problem(message, hint=hint, severity="warning"))
            return
        change.done = True

    def _require_untouched(self, item: Item) -> None:
        """Files have no locks, and a page's lock does not stop the same login elsewhere."""
        if not self._client.holds(item, self._wiki.get(item)):
            hint = "someone is editing or publishing; run the command again to see the difference"
            raise error(f"{item} changed on the wiki during this run", hint=hint)

    def _read_back(self) -> None:
        now = self._client.checksums()
        sent = (change for change in self.outcome.changes if change.done)
        if wrong := [c for c in sent if now.get(c.item) != self._book.get(c.item)]:
            for change in wrong:
                change.done = False
            raise GameError(*(_not_stored(change.item) for change in wrong))


def _not_stored(item: Item) -> Problem:
    hint = "someone changed it at once, a plugin alters what is saved, or the wiki's disk is full"
    return Problem(f"the wiki accepted the change to {item}, but does not show it", hint=hint)
