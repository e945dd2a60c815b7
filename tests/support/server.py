"""The real `rulepress serve`, on a free port of loopback."""

import json
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from msgspec import Struct

COMMAND = [sys.executable, "-m", "rulepress", "serve"]


class Server(Struct):
    process: subprocess.Popen
    port: int
    game: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def ask(self, path, form=None, method=None, **headers):
        """The response, with its `data` and `text`. The path goes as it is given."""
        if form is not None:
            headers = {"origin": self.url[:-1], **headers}
        sent = {name.replace("_", "-"): value for name, value in headers.items() if value}
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        body = None if form is None else urlencode(form)
        connection.request(method or ("GET" if form is None else "POST"), path, body, sent)
        response = connection.getresponse()
        response.data = response.read()
        response.text = response.data.decode(errors="replace")
        connection.close()
        return response

    def status(self, seen=""):
        return json.loads(self.ask(f"/status?seen={seen}").text)

    def until(self, holds):
        """Follow the saves until `holds(status)`."""
        status, deadline = self.status(), time.monotonic() + 40
        while not holds(status):
            assert time.monotonic() < deadline, status
            status = self.status(status["seen"])
        return status


@contextmanager
def serving(game, *arguments):
    """Runs beside the game's folder, so that its saves go to `saves` there."""
    log = game.parent / "stderr.txt"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [*COMMAND, game.name, "--port", "0", *arguments],
            cwd=game.parent,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            # A shell's background jobs ignore Ctrl-C, and would hand that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
    ):
        try:
            found = re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())
            assert found, log.read_text()
            yield Server(process, int(found[1]), game)
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(15)
            finally:
                process.kill()
    assert "Traceback" not in log.read_text(), log.read_text()
