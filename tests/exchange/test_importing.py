"""The import command, on every kind of file but a roster."""

import io
import json
import zipfile
from contextlib import suppress
from statistics import mean

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from eyesup.errors import UserError
from eyesup.exchange.bulletin import class_file
from eyesup.exchange.importing import import_files
from eyesup.exchange.work import hand_in_file
from eyesup.practice import log
from eyesup.records import classes
from eyesup.records.erasure import erase
from eyesup.records.history import KeyTotal, history_of
from support.school import attempt, enrol, names

LESSON = {"timeStamp": "2026-01-08T05:55:44.000Z", "length": 100, "time": 30000, "errors": 5}
KEYBR = json.dumps(
    [LESSON | {"histogram": [{"codePoint": 97, "hitCount": 7, "missCount": 1, "timeToType": 0}]}]
)
KEYBR_2016 = json.dumps(
    {
        "us:auto": {
            "data": [LESSON | {"timeStamp": 1767851744000, "histogram": {"97": {"h": 7, "m": 1, "t": 0}}}]
        }
    }
)
MONKEYTYPE = "_id,wpm,acc,charStats,testDuration,timestamp\n1,40.5,95,101;5;0;0,30,1766798294242\n"


def write(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def history(store):
    return history_of(store, store.learners.require("Ada").id)


def test_logs_become_a_class_and_importing_twice_adds_nothing(cli, store, tmp_path):
    paths = [write(tmp_path, f"{name}.jsonl", log.encode(attempt())) for name in ("Ada", "Bo")]
    assert "Ada.jsonl: 1 new attempt for Ada" in cli("import", *paths, "--class", "5B").out
    assert "0 new attempts (1 already here)" in cli("import", *paths, "--class", "5B").out
    assert names(store) == ["Ada", "Bo"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (KEYBR[:-9], "not a whole keybr export"),
        (MONKEYTYPE[:-4], "line 2: timestamp"),
        (MONKEYTYPE.replace("40.5", "fast"), "line 2: wpm is 'fast'"),
        (log.encode(attempt()) + b'\n{"target": "a"', "line 2: is not an attempt"),
        ('{"format":"eyesup hand-in","learners":[', "not a whole hand-in"),
        ("hello there\nthis is a letter", "line 1: is not a name"),
        (b"%PDF-1.7", "is a PDF"),
        (bytes(range(256)), "not a text file"),
    ],
)
def test_one_bad_file_stops_them_all(cli, store, tmp_path, content, cause):
    good = write(tmp_path, "good.jsonl", log.encode(attempt()))
    outcome = cli("import", good, write(tmp_path, "bad", content), "--learner", "Ada")
    assert (outcome.code, outcome.out) == (2, "") and cause in outcome.err and "bad" in outcome.err
    assert store.learners.all() == []


@pytest.mark.parametrize("text", [KEYBR, KEYBR_2016])
def test_keybr_old_and_new(store, tmp_path, text):
    import_files(store, [write(tmp_path, "typing-data.json", text)] * 2, "Ada")
    [found] = history(store)
    assert (found.source, found.wpm, found.accuracy, found.started.year) == ("keybr", 40, 0.95, 2026)
    assert found.keys == (KeyTotal("a", 7, 1, None),)


def test_monkeytype_however_it_was_saved(store, tmp_path):
    texts = [
        MONKEYTYPE,
        MONKEYTYPE.replace(",", "|").replace(";", ","),
        "My results\n\n"
        + MONKEYTYPE.upper().replace("101;5;0;0", "").replace(",", ";").replace("40.5", "40,5"),
    ]
    import_files(store, [write(tmp_path, f"{n}.csv", text) for n, text in enumerate(texts)], "Ada")
    assert [(one.source, one.wpm, one.accuracy) for one in history(store)] == [("Monkeytype", 40.5, 0.95)]


@pytest.mark.parametrize(
    ("name", "count", "characters", "wpm"),
    [("keybr-2026.json", 25, 3032, 31.70), ("keybr-2020.json", 1444, 177126, 46.59)],
)
def test_real_keybr_exports(store, data, name, count, characters, wpm):
    import_files(store, [data / "exports" / name], "Ada")
    found = history(store)
    assert (len(found), sum(one.characters for one in found)) == (count, characters)
    assert round(characters / sum(one.seconds for one in found) * 12, 2) == wpm


def test_a_real_monkeytype_export(store, data):
    import_files(store, [data / "exports" / "monkeytype-results.csv"], "Ada")
    assert (len(history(store)), round(mean(one.wpm for one in history(store)), 2)) == (1001, 104.71)


def test_a_course(cli, tmp_path):
    assert (
        "course drills, 2 lessons" in cli("import", write(tmp_path, "drills.typ", "D:fff jjj\nD:ddd kkk")).out
    )


def test_a_class_file_goes_out_and_a_hand_in_comes_back(store, computer, tmp_path):
    laptop, school_class = computer("laptop"), enrol(store, "Ada Lee\nBo Lee")
    import_files(laptop, [write(tmp_path, "class.json", class_file(store, school_class.id))])
    for learner in (
        laptop.learners.require("Ada Lee"),
        laptop.learners.add("bo lee"),
        laptop.learners.add("Mum"),
    ):
        laptop.attempts.add(learner.id, attempt())
    hand_in = write(tmp_path, "hand-in.json", hand_in_file(laptop, laptop.learners.all()))
    assert "Mum" in import_files(store, [hand_in]).notes[0]
    assert [store.attempts.count(one.id) for one in store.learners.all()] == [1, 1]

    erase(store, [store.learners.require("Ada Lee").id])
    import_files(store, [hand_in])
    assert [learner.name for learner in store.learners.all(archived=True)] == ["Bo Lee"]


def test_a_class_file_cannot_change_the_classes_taught_here(store, tmp_path):
    school_class = enrol(store, "Ada Lee")
    changed = json.loads(class_file(store, school_class.id).replace(b"Ada", b"Eve"))
    changed["erased"] = [store.learners.require("Ada Lee").id]
    import_files(store, [write(tmp_path, "class.json", json.dumps(changed))])
    assert names(store) == ["Ada Lee"]


def samples(store):
    school_class = enrol(store, "Ada Lee")
    store.attempts.add(store.learners.require("Ada Lee").id, attempt("ab"))
    with xlsxwriter.Workbook(workbook := io.BytesIO()) as book:
        book.add_worksheet().write_column("A1", ["Name", "Ada"])
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as roster:
        roster.writestr("Student.csv", "SIS ID,Username\n1,ada")
        roster.writestr("Section.csv", "SIS ID,Section Name\n2,5B")
        roster.writestr("StudentEnrollment.csv", "Section SIS ID,SIS ID\n2,1")
    texts = [KEYBR, KEYBR_2016, MONKEYTYPE, 'id,name,class\n1,"Lee, Ada",5B\n2,Bo,6A', "Ada Lee\n1. Bo"]
    ours = [
        hand_in_file(store, store.learners.all()),
        class_file(store, school_class.id).replace(b"-4", b"-5"),
    ]
    return [*map(str.encode, texts), *ours, workbook.getvalue(), archive.getvalue()]


@pytest.mark.fuzz
def test_a_damaged_file_gives_a_message_or_imports_whole(store, tmp_path):
    sound = samples(store)
    pieces = st.binary(max_size=4) | st.sampled_from(
        [b'"', b",", b"\n", b"-", b"1e999", b"null", b"\\ud800", b"9" * 30]
    )

    @given(
        st.sampled_from(sound), st.floats(0, 1), st.integers(0, 30), pieces, st.sampled_from([None, "Ada"])
    )
    def check(content, share, length, piece, learner):
        at, before = int(share * len(content)), list(store.db.iterdump())
        path = write(tmp_path, "file", content[:at] + piece + content[at + length :])
        with suppress(UserError):
            import_files(store, [path], learner, None if learner else "5B", preview=True)
        assert list(store.db.iterdump()) == before

    check()
    assert classes.all_classes(store)
