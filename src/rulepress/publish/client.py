"""One namespace of a DokuWiki, by the calls that old and new releases share.

Old releases answer a refusal with an empty struct and no reason, so only the exact answer of
success counts as one.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import IntEnum
from typing import Any
from xmlrpc.client import Binary

from rulepress.diagnostics import GameError, Problem, error
from rulepress.publish.connection import Connection, Refused, Unreachable
from rulepress.publish.items import Item, Kind, checksum

_SUMMARY = {"sum": "Published with rulepress", "minor": False}
_NO_PAGE, _LOCKED, _SPAM, _IN_USE = 121, 133, 134, 232


class Right(IntEnum):
    """The levels of DokuWiki's access list. Each includes those below it."""

    READ = 1
    EDIT = 2
    CREATE = 4
    UPLOAD = 8
    DELETE = 16


class Client:
    def __init__(self, connection: Connection, namespace: str) -> None:
        self.namespace = namespace
        self._connection, self._call = connection, connection.call

    def log_in(self) -> None:
        login = self._connection.login
        # Its cookie serves where the header does not: some hosts drop that, and old releases cut
        # its password at a colon. A wiki that has no logins answers 0.
        if not login.token and (
            self._call("log in", "dokuwiki.login", login.user, login.password) is False
        ):
            raise self._connection.wrong_login()
        self.require(Right.READ)

    def require(self, right: Right, page: str = "") -> None:
        """On a page, or else on the namespace."""
        probe = page or f"{self.namespace}:rulepress"
        level = self._expect(int, "use the wiki", "wiki.aclCheck", probe)
        if level < right:
            place = Item("page", page) if page else f"the namespace `{self.namespace}`"
            hint = f"an admin can grant Delete on `{self.namespace}:*`, which includes all others"
            raise error(f"this login lacks the right to {right.name.lower()} in {place}", hint=hint)

    def checksums(self) -> dict[Item, str]:
        """Of all that the namespace holds."""
        return self._list("page") | self._list("file")

    def holds(self, item: Item, expected: str | None) -> bool:
        """Whether it has this checksum now, or with None, is absent."""
        if item.kind == "file":
            return self._list("file", pattern=f"/^{re.escape(item.id)}$/").get(item) == expected
        text = self.read(item.id).encode()
        if (checksum("page", text) if text else None) == expected:
            return True
        # A missing page reads as the namespace's template, and XML changes line ends.
        return self._list("page").get(item) == expected

    def read(self, page: str) -> str:
        try:
            return str(self._expect(str, f"read the page `{page}`", "wiki.getPage", page))
        except Refused as refusal:
            if refusal.code == _NO_PAGE:
                return ""
            raise

    def save(self, page: str, text: bytes) -> None:
        """An empty text removes the page."""
        doing = f"{'save' if text else 'remove'} the page `{page}`"
        try:
            if self._call(doing, "wiki.putPage", page, Binary(text), _SUMMARY) is True:
                return
        except Refused as refusal:
            if refusal.code == _LOCKED:
                raise GameError(_locked(page)) from None
            if refusal.code != _SPAM:
                raise
        else:
            # With no reason given, it is a lock or the spam filter.
            with self.locking([page]):
                pass
        hint = "reword the page, or ask an admin to change the wiki's wordblock list"
        raise error(f"the wiki refused to {doing}: its spam filter blocks a word in it", hint=hint)

    def upload(self, file: str, content: bytes, overwrite: bool) -> None:
        doing = f"upload the file `{file}`"
        reason = "it forbids this type of file, distrusts its content, or cannot store it"
        try:
            answer = self._call(
                doing, "wiki.putAttachment", file, Binary(content), {"ow": overwrite}
            )
            if answer == file or answer is True:
                return
        except Refused as refusal:
            reason = refusal.reason
        hint = (
            f"an admin can allow `{file.rpartition('.')[2]}` in conf/mime.local.conf, and should "
            "check `iexssprotect`,\nthat data/media can be written, and that this login may delete"
        )
        raise error(f"the wiki refused to {doing}: {reason}", hint=hint)

    def delete(self, file: str) -> bool:
        """False if the wiki keeps it, as it does while any page uses it."""
        try:
            answer = self._call(f"remove the file `{file}`", "wiki.deleteAttachment", file)
        except Refused as refusal:
            if refusal.code == _IN_USE:
                return False
            raise
        return type(answer) is int and answer == 0

    @contextmanager
    def locking(self, pages: Sequence[str]) -> Iterator[None]:
        """Keeps other logins from editing. A lock that is left behind does not stop this one."""
        held = self._set_locks(lock=pages)
        try:
            if respelled := [page for page in held if page not in pages]:
                hint = "spell --namespace as the wiki does"
                raise error(f"the wiki changes the name of a page to `{respelled[0]}`", hint=hint)
            if refused := [page for page in pages if page not in held]:
                for page in refused:
                    self.require(Right.EDIT, page)
                raise GameError(*map(_locked, refused))
            yield
        except Unreachable:
            held = []
            raise
        finally:
            if held:
                with suppress(GameError):  # They lapse by themselves.
                    self._set_locks(unlock=held)

    def _set_locks(self, lock: Sequence[str] = (), unlock: Sequence[str] = ()) -> list[str]:
        wishes = {"lock": list(lock), "unlock": list(unlock)}
        return list(self._expect(dict, "lock pages", "dokuwiki.setLocks", wishes).get("locked", ()))

    def _list(self, kind: Kind, **options: str) -> dict[Item, str]:
        doing = f"list the {kind}s in `{self.namespace}`"
        method = "dokuwiki.getPagelist" if kind == "page" else "wiki.getAttachments"
        wishes = {"depth": 0, "hash": True, **options}
        entries = self._expect(list, doing, method, self.namespace, wishes)
        try:
            return {Item(kind, entry["id"]): entry["hash"] for entry in entries}
        except TypeError, KeyError:
            raise self._connection.not_a_wiki(doing) from None

    def _expect(self, kind: type, doing: str, method: str, *arguments: object) -> Any:
        answer = self._call(doing, method, *arguments)
        if not isinstance(answer, kind):
            raise self._connection.not_a_wiki(doing)
        return answer


def _locked(page: str) -> Problem:
    hint = "try again when they have finished; an idle lock lapses, by default after 15 minutes"
    return Problem(f"the page `{page}` is locked: someone is editing it", hint=hint)
