from itertools import count

import pytest

from tests.support.dokuwiki import Wiki

_numbers = count()


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    return Wiki(tmp_path_factory.mktemp("wiki"), public=True)


@pytest.fixture(scope="module")
def server(wiki):
    with wiki.serve() as url:
        yield url


@pytest.fixture
def url(wiki, server):
    """The served wiki, whose settings and rights are put back after the test."""
    before = {path: path.read_bytes() for path in wiki.conf.iterdir()}
    yield server
    for path in wiki.conf.iterdir():
        if path not in before:
            path.unlink()
        elif path.read_bytes() != before[path]:
            path.write_bytes(before[path])


@pytest.fixture
def ns():
    return f"games:n{next(_numbers)}"
