"""What a run changes on a real wiki, and what it leaves alone."""

from itertools import count

import pytest

from rulepress.diagnostics import GameError
from tests.support.dokuwiki import needs_dokuwiki
from tests.support.publishing import (
    FIRST,
    HANG_UP,
    SECOND,
    WRITES,
    editor,
    relay,
    said,
    send,
    stored,
    svg,
)

pytestmark = needs_dokuwiki


def writes(calls, ns):
    return [call.arguments[0].removeprefix(f"{ns}:") for call in calls if call.method in WRITES]


def test_only_what_changed_is_sent_and_what_is_gone_is_removed(wiki, url, ns):
    assert send(url, ns, FIRST).ok
    assert stored(wiki, ns) == FIRST
    editor(url, ns).save(f"{ns}:house-rules", b"Ours.")
    with relay(url) as (address, calls):
        assert send(address, ns, FIRST).unchanged == len(FIRST)
        assert not writes(calls, ns)
        assert send(address, ns, SECOND).problems == []
    record = "rulepress:record"
    order = ["art:map.svg", "new.svg", "locks", "river", "banks", "old.svg"]
    assert writes(calls, ns) == [record, *order, record]
    assert stored(wiki, ns) == SECOND | {"wiki/house-rules.txt": b"Ours."}
    assert not list((wiki.data / "locks").glob("*.lock"))


def test_a_dry_run_neither_writes_nor_locks(wiki, url, ns):
    send(url, ns, FIRST)
    wiki.set_rights("* @user 1")
    with relay(url) as (address, calls):
        outcome = send(address, ns, SECOND, dry_run=True, force=True)
    assert outcome.ok and len(outcome.changes) == 6
    assert "-The tank holds 9." in [line for change in outcome.changes for line in change.diff]
    assert not {call.method for call in calls} & {*WRITES, "dokuwiki.setLocks"}


@pytest.mark.parametrize(
    ("name", "conflict"),
    [
        ("start", "edited"),
        ("river", "edited"),
        ("banks", "edited"),
        ("locks", "foreign"),
        ("art:map.svg", "edited"),
        ("old.svg", "edited"),
        ("new.svg", "foreign"),
    ],
)
def test_the_work_of_others_needs_force(wiki, url, ns, name, conflict):
    send(url, ns, FIRST)
    if is_file := "." in name:
        editor(url, ns).upload(f"{ns}:{name}", svg("mine"), overwrite=True)
    else:
        editor(url, ns).save(f"{ns}:{name}", b"Mine.")
    before = stored(wiki, ns, record=True)
    outcome = send(url, ns, SECOND)
    [change] = [change for change in outcome.changes if change.conflict]
    assert not outcome.ok and f"{ns}:{name}" in said(outcome) and "--force" in said(outcome)
    assert change.conflict == conflict and (is_file or "-Mine." in change.diff)
    assert stored(wiki, ns, record=True) == before
    assert send(url, ns, SECOND, force=True).ok
    assert stored(wiki, ns) == SECOND


def test_a_page_with_odd_bytes_can_be_shown_and_forced(wiki, url, ns):
    wiki.copy_in({"wiki/river.txt": b"One\r\ntwo\x0c\r\n", "wiki/banks.txt": b"caf\xe9"}, ns)
    assert said(send(url, ns, FIRST)).count("not written by rulepress") == 2
    assert send(url, ns, FIRST, force=True).ok
    assert stored(wiki, ns) == FIRST


@pytest.mark.parametrize("name", ["river", "locks", "art:map.svg"])
def test_an_edit_during_the_run_survives_even_force(wiki, url, ns, name):
    send(url, ns, FIRST)
    path = f"wiki/media/{name.replace(':', '/')}" if "." in name else f"wiki/{name}.txt"

    def edit(call):
        if call.method == "dokuwiki.setLocks":
            wiki.copy_in({path: b"Just now."}, ns)

    with relay(url, edit) as (address, _):
        assert "during this run" in said(send(address, ns, SECOND, force=True))
    assert stored(wiki, ns)[path] == b"Just now."


def test_pages_copied_by_hand_are_adopted_and_a_deleted_one_comes_back(wiki, url, ns):
    wiki.copy_in(FIRST | {"wiki/_template.txt": b"A new page."}, ns)
    assert send(url, ns, FIRST).changes == []
    editor(url, ns).save(f"{ns}:start", b"")
    assert send(url, ns, SECOND).ok
    assert stored(wiki, ns) == SECOND | {"wiki/_template.txt": b"A new page."}


def test_a_file_that_another_page_shows_stays_until_it_is_free(wiki, url, ns):
    send(url, ns, FIRST)
    editor(url, ns).save(f"{ns}:fan-art", b"{{.:old.svg}}")
    outcome = send(url, ns, SECOND)
    assert outcome.ok and "old.svg`, but the wiki keeps it" in said(outcome)
    editor(url, ns).save(f"{ns}:fan-art", b"")
    assert send(url, ns, SECOND).problems == []
    assert stored(wiki, ns) == SECOND


@pytest.mark.parametrize(
    ("name", "title"), [("barge", "Barge"), ("ferry", "Barge"), ("barge", "Night Ferry")]
)
def test_another_game_cannot_have_the_namespace_even_by_force(wiki, url, ns, name, title):
    send(url, ns, FIRST)
    outcome = send(url, ns, SECOND, name, title, force=True)
    assert "holds another game, “Night Ferry” (ferry)" in said(outcome)
    assert stored(wiki, ns) == FIRST
    assert send(url, ns, SECOND, name, title, take_over=True).ok
    assert stored(wiki, ns) == SECOND


def test_a_clone_in_a_folder_of_another_name_is_the_same_game(url, ns):
    send(url, ns, FIRST)
    assert send(url, ns, FIRST | {"wiki/river.txt": b"Deep.\n"}, name="ferry-main").ok


def test_a_game_below_another_is_left_alone(wiki, url, ns):
    send(url, f"{ns}:barge", FIRST, "barge", "Barge")
    assert send(url, ns, FIRST).ok and send(url, ns, SECOND).ok
    assert stored(wiki, f"{ns}:barge") == FIRST


@pytest.mark.parametrize("text", [b"Hello", b"<code>[]</code>", b'<code>{"format": 1}</code>'])
def test_a_damaged_record_claims_nothing(wiki, url, ns, text):
    send(url, ns, FIRST)
    editor(url, ns).save(f"{ns}:rulepress:record", text)
    assert "lists what it wrote, was edited" in said(send(url, ns, SECOND))
    assert send(url, ns, SECOND, force=True).ok
    assert stored(wiki, ns) == FIRST | SECOND


def test_a_record_of_a_later_format_is_refused(wiki, url, ns):
    wiki.copy_in({"wiki/rulepress/record.txt": b'<code>{"format": 2}</code>'}, ns)
    assert "a newer rulepress" in said(send(url, ns, FIRST, force=True))


@pytest.mark.parametrize("published", [False, True])
def test_a_run_cut_off_at_any_request_is_finished_by_the_next(wiki, url, ns, published):
    """The wiki acts on the last request, but its answer is lost. Then the book changes again."""
    third = {"wiki/start.txt": b"Again.\n", "wiki/river.txt": b"Dry.\n"}
    send(url, f"{ns}:first", FIRST)
    before = stored(wiki, f"{ns}:first", record=True) if published else {}
    for last in count():
        place = f"{ns}:cut{last}"
        wiki.copy_in(before, place)

        def cut(call, last=last):
            reply = call.forward() if call.number <= last else None
            return reply if call.number < last else HANG_UP

        with relay(url, cut) as (address, calls):
            try:
                message = said(send(address, place, SECOND))
            except GameError as failure:
                message = str(failure)
        # The last request only frees locks.
        assert "was lost" in message or calls[-1].method == "dokuwiki.setLocks"
        assert send(url, place, third).problems == [], last
        assert stored(wiki, place) == third, last
        if not message:
            break
    assert last > 15
