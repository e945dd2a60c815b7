"""Stopping workers. Each test has a process of its own, since one with threads starts none."""

import os
import subprocess
import sys

import pytest

STUCK = """
import os, signal, tempfile, time
from rulepress.pipeline.workers import Workers

def typeset():
    # Within a compiled library, no signal handler runs.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    with tempfile.TemporaryDirectory():
        os.write(writing, b".")
        time.sleep(60)

reading, writing = os.pipe()
workers = Workers(2)
workers.submit(typeset)
os.read(reading, 1)
workers.close()
"""
INTERRUPTED = """
import multiprocessing, os, signal, sys
from rulepress.pipeline.workers import Workers

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.platform = "darwin"
workers = Workers(2, single=True)
workers.prepare(int)
os.kill(multiprocessing.active_children()[0].pid, signal.SIGINT)
assert workers.submit(abs, -3).result() == 3
assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
workers.close()
"""
NO_FOLDER = """
import os, tempfile
from rulepress.pipeline.workers import Workers

tempfile.tempdir = os.devnull
workers = Workers(2)
assert workers.submit(abs, -3).result() == 3
workers.close()
"""
LEAVING = """
import tempfile, time
from rulepress.pipeline.workers import Workers

for pause in range(200):
    workers = Workers(2, single=True)
    workers.prepare(lambda: [tempfile.mkdtemp() for _ in range(20)])
    workers.submit(abs, -3).result()
    time.sleep(pause / 200_000)
    workers.close()
"""
CASES = {
    "stuck": STUCK,
    "interrupted as it starts": INTERRUPTED,
    "no folder to use": NO_FOLDER,
    "stopped as it leaves": LEAVING,
}


@pytest.mark.parametrize("script", CASES.values(), ids=CASES)
def test_a_worker_leaves_no_traceback_and_no_temporary_file(script, tmp_path):
    env = os.environ | {"TMPDIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, check=False)
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (0, b"", [])
