"""Key events from an X server, through the program as a user starts it."""

import csv
import signal
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from eyesup.language.romaji import spell
from eyesup.practice.measures import measure
from eyesup.records.store import open_store
from support.x11 import display, stored, wait_for

# X key codes name places on the board, whatever the layout.
ROWS = {24: "qwertyuiop[]", 38: "asdfghjkl;'", 52: "zxcvbnm,./", 10: "1234567890-=", 65: " "}
CODES = {key: first + index for first, row in ROWS.items() for index, key in enumerate(row)}
BACKSPACE, ALT_GR = 22, 108
WATCH_SOCKETS = """
import os, socket, sys
from eyesup.cli.main import main
IP = (socket.AF_INET, socket.AF_INET6)
sys.addaudithook(lambda event, facts: event == "socket.__new__" and facts[1] in IP and os._exit(9))
main()
"""


@pytest.fixture
def x():
    with display() as opened:
        yield opened


@pytest.fixture
def text_file(tmp_path):
    def write(text):
        (tmp_path / "text.txt").write_text(text, encoding="utf-8")
        return tmp_path / "text.txt"

    return write


def typed_text(attempt):
    return "".join(event.text or "<" * event.delete for event in attempt.events)


def places(keys):
    return [CODES[key] for key in keys]


@pytest.mark.parametrize("kind", ["letters", "pangrams", "words", "hiragana", "course"])
def test_real_keys_finish_a_lesson_of_each_kind(x, cli, kind):
    text = cli("lesson", kind, "--seed", 7).out.strip()
    with x.tutor("--lesson", kind, "--seed", 7):
        x.type(spell(text) if kind == "hiragana" else text)
        (attempt,) = wait_for(stored)
    assert (attempt.kind, attempt.unfinished, measure(attempt).accuracy) == (kind, False, 1)


def test_fault_01_and_fault_02_a_dead_key_and_its_letter_are_one_right_character(x, text_file):
    x.run("setxkbmap", "fr")
    with x.tutor("--text", text_file("fête âge"), "--layout", "fr"):
        x.press(*places("f[e"), CODES["["], BACKSPACE, *places("te [qge"))
        (attempt,) = wait_for(stored)
    assert typed_text(attempt) == "fête âge"


def test_accents_keep_their_place_among_keys_that_pile_up_in_a_stall(x, text_file):
    x.run("setxkbmap", "fr")
    with x.tutor("--text", text_file("fête âge être"), "--layout", "fr") as process:
        process.send_signal(signal.SIGSTOP)
        x.press(*places("f[ete [qge [etre"))
        process.send_signal(signal.SIGCONT)
        (attempt,) = wait_for(stored)
    assert typed_text(attempt) == "fête âge être"


def test_fault_03_the_space_that_completes_a_dead_apostrophe_is_not_entered(x, text_file):
    x.run("setxkbmap", "us", "intl")
    with x.tutor("--text", text_file("it's é"), "--layout", "us(intl)"):
        x.press(*places("it' s 'e"))
        (attempt,) = wait_for(stored)
    assert typed_text(attempt) == "it's é"


@pytest.mark.parametrize(("layout", "text", "with_alt_gr"), [("pl", "żal", "z"), ("de", "{al", "7")])
def test_fault_06_alt_gr_characters_are_typed(x, text_file, layout, text, with_alt_gr):
    x.run("setxkbmap", layout)
    with x.tutor("--text", text_file(text), "--layout", layout):
        x.run("xdotool", "keydown", str(ALT_GR), "key", str(CODES[with_alt_gr]), "keyup", str(ALT_GR))
        x.press(*places("al"))
        (attempt,) = wait_for(stored)
    assert typed_text(attempt) == text


def test_fault_09_a_held_key_is_typed_once_and_a_double_letter_twice(x, text_file):
    with x.tutor("--text", text_file("all dad")):
        x.type("all", delay_ms=0)
        x.run("xdotool", "keydown", "space", "sleep", "1.2", "keyup", "space")
        x.type("dad")
        (attempt,) = wait_for(stored)
    assert typed_text(attempt) == "all dad"


def test_real_presses_that_overlap_arrive_complete_and_in_order(x, data, text_file):
    with (data / "aalto" / "102_keystrokes.txt").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows = sorted((row for row in rows if row["LETTER"] in CODES), key=lambda row: int(row["PRESS_TIME"]))[
        :200
    ]
    moves = sorted(
        (int(row[column]), verb == "keydown", verb, CODES[row["LETTER"]])
        for row in rows
        for column, verb in (("PRESS_TIME", "keydown"), ("RELEASE_TIME", "keyup"))
    )
    overlaps = sum(int(one["RELEASE_TIME"]) > int(after["PRESS_TIME"]) for one, after in pairwise(rows))
    assert overlaps > 20
    text = "".join(row["LETTER"] for row in rows)
    with x.tutor("--text", text_file("zzz " * 75)):
        x.run("xdotool", "-", stdin="".join(f"{verb} --delay 4 {code}\n" for _, _, verb, code in moves))
        x.press("ctrl+n", "a")
        attempt = wait_for(stored)[0]
    assert typed_text(attempt) == text


def test_a_thousand_keys_at_once_are_neither_lost_nor_reordered_and_set_no_record(x, cli):
    text = cli("lesson", "timed:120", "--seed", 3).out.strip()[:1000]
    assert len(text) == 1000
    with x.tutor("--lesson", "timed:120", "--seed", 3):
        x.type(text, delay_ms=1)
        x.press("Escape", "a")
        attempt = wait_for(stored)[0]
    assert typed_text(attempt) == text
    assert not measure(attempt).can_earn


def test_fault_23_a_killed_exercise_keeps_what_was_typed(x, text_file):
    def drafts():
        with open_store() as store:
            return store.db.execute(
                "SELECT count(*) FROM drafts WHERE CAST(log AS TEXT) LIKE '%one two%'"
            ).fetchone()[0]

    with x.tutor("--text", text_file("one two three")):
        x.type("one two")
        wait_for(drafts)
        assert stored() == []  # a running copy's draft is left to it
    with open_store():
        (attempt,) = stored()
    assert (attempt.target, attempt.unfinished) == ("one two", True)


def test_with_no_device_or_server_no_ip_socket_is_opened(x, text_file, home):
    # The hook sees each socket that Python makes, however briefly; the system's tables show Qt's as well.
    watched = (sys.executable, "-c", WATCH_SOCKETS)
    with x.tutor("--text", text_file("one two"), program=watched) as process:
        x.type("one two")
        wait_for(stored)
        for screen in range(1, 8):
            x.press(f"ctrl+{screen}")
        x.press("ctrl+1", "Return")
        x.type("one two")
        wait_for(lambda: len(stored()) == 2)
        assert ip_sockets(process.pid) == set()


def ip_sockets(pid):
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
    held = {str(link.readlink()) for one in (pid, *children) for link in Path(f"/proc/{one}/fd").iterdir()}
    tables = [Path(f"/proc/{pid}/net/{name}") for name in ("tcp", "tcp6", "udp", "udp6")]
    lines = [line for table in tables if table.exists() for line in table.read_text().splitlines()[1:]]
    return held & {f"socket:[{line.split()[9]}]" for line in lines}
