"""A throw-away DokuWiki, run from the system's package with its own settings and data."""

import json
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import lxml.html
import pytest

from rulepress.writers.dokuwiki import MEDIA, wiki_id

PROGRAM = Path("/usr/share/dokuwiki")
USER, PASSWORD = "bot", "a test password"
#: A second login, with the same rights.
EDITOR, EDITOR_PASSWORD = "editor", "pass:wörd <&>"

needs_dokuwiki = pytest.mark.skipif(
    not (shutil.which("php") and PROGRAM.is_dir()),
    reason="needs DokuWiki: apt install dokuwiki php-cli php-xml php-mbstring",
)

_DATA = "pages attic media media_attic media_meta meta cache index locks tmp log"
_RENDER = """<?php
define('DOKU_INC', '%s/');
define('NOSESSION', 1);
require DOKU_INC . 'inc/init.php';
$pages = [];
foreach (json_decode(stream_get_contents(STDIN), true) as [$ID, $text]) {
    $pages[] = p_render('xhtml', p_get_instructions($text), $info);
}
echo json_encode($pages);
"""


class Wiki:
    """`USER` may do everything, also by the remote API; visitors may read if it is `public`.

    `settings` are DokuWiki's own, such as `remote=0`.
    """

    def __init__(self, folder: Path, *, public: bool = False, **settings):
        self.folder = folder
        self.data = folder / "data"
        self.conf = folder / "conf"
        for path in (self.conf, folder / "sessions", *(self.data / name for name in _DATA.split())):
            path.mkdir(parents=True)
        (folder / "prepend.php").write_text(f"<?php define('DOKU_CONF', '{self.conf}/');")
        (folder / "render.php").write_text(_RENDER % PROGRAM)
        (self.conf / "local.php").write_text("<?php\n")
        (self.conf / "plugins.local.php").write_text("<?php $plugins['testing'] = 0;")
        defaults = {"useacl": 1, "remote": 1, "remoteuser": "@user", "updatecheck": 0}
        self.configure(**defaults | {"savedir": str(self.data), "dnslookups": 0} | settings)
        self.set_rights("* @user 16", f"* @ALL {int(public)}")
        logins = (self._login(USER, PASSWORD), self._login(EDITOR, EDITOR_PASSWORD))
        (self.conf / "users.auth.php").write_text("".join(logins))

    def _login(self, user: str, password: str) -> str:
        # The lowest cost, since the password is checked on every request.
        hashed = self._php("-r", f"echo password_hash('{password}', PASSWORD_BCRYPT, ['cost'=>4]);")
        return f"{user}:{hashed}:{user}:{user}@example.invalid:user\n"

    def configure(self, **settings) -> None:
        with (self.conf / "local.php").open("a") as file:
            file.writelines(f"$conf[{key!r}] = {value!r};\n" for key, value in settings.items())

    def set_rights(self, *rules: str) -> None:
        """Lines of the access list, such as `* @user 1`."""
        (self.conf / "acl.auth.php").write_text("".join(f"{rule}\n" for rule in rules))

    def copy_in(self, files: dict[str, bytes], namespace: str) -> None:
        """Put a build's wiki files in place, as someone would by hand."""
        for path, content in files.items():
            store = "media" if path.startswith("wiki/media/") else "pages"
            name = path.removeprefix("wiki/").removeprefix("media/")
            place = self.data.joinpath(store, *namespace.split(":"), name)
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_bytes(content)

    def render(self, pages: dict[str, str]) -> dict[str, str]:
        """The HTML of each text, as the page of that id, in one run of PHP."""
        output = self._php(str(self.folder / "render.php"), stdin=json.dumps(list(pages.items())))
        return dict(zip(pages, json.loads(output), strict=True))

    @contextmanager
    def serve(self) -> Iterator[str]:
        """Serve on a free loopback port, and give the address."""
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            host, port = probe.getsockname()
        log = self.folder / "server.log"
        with log.open("wb") as output:
            command = self._command("-S", f"{host}:{port}", "-t", str(PROGRAM))
            server = subprocess.Popen(command, stdout=output, stderr=output)
        try:
            deadline = time.monotonic() + 30
            while b"started" not in log.read_bytes():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.02)
            yield f"http://{host}:{port}"
        finally:
            server.terminate()
            server.wait()

    def _command(self, *arguments: str) -> list[str]:
        return [
            "php",
            *("-d", f"auto_prepend_file={self.folder}/prepend.php"),
            *("-d", f"session.save_path={self.folder}/sessions"),
            # A running server must see a changed setting at once.
            *("-d", "opcache.revalidate_freq=0"),
            *arguments,
        ]

    def _php(self, *arguments: str, stdin: str = "") -> str:
        done = subprocess.run(
            self._command(*arguments), input=stdin, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


def rendered(wiki: Wiki, files: dict[str, bytes]) -> dict:
    """Each page of a build by its name, as an lxml element."""
    wiki.copy_in(files, "game")
    pages = {
        wiki_id(path, "game"): content.decode()
        for path, content in files.items()
        if not path.startswith(MEDIA)
    }
    return {
        page.rpartition(":")[2]: lxml.html.fragment_fromstring(html, create_parent=True)
        for page, html in wiki.render(pages).items()
    }
