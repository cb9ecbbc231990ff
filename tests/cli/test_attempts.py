import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.errors import UserError
from eyesup.practice.log import MOST_CHARACTERS, encode, parse_log
from eyesup.practice.measures import measure
from eyesup.practice.strokes import pack, strokes
from support import class_logs
from support.transcripts import typed

EXAMPLE = {
    "started": "2027-01-04T09:30:00Z",
    "target": "the",
    "events": [
        {"t": 0, "text": "t"},
        {"t": 140, "text": "g"},
        {"t": 420, "delete": 1},
        {"t": 610, "text": "h", "looked": True},
        {"t": 750, "text": "e"},
    ],
}


@pytest.fixture
def log(tmp_path):
    def write(*lines, encoding="utf-8"):
        path = tmp_path / "log.jsonl"
        text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
        path.write_text(text, encoding=encoding)
        return path

    return write


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_score(cli, log, encoding):
    (found,) = cli("score", log("", EXAMPLE, "", encoding=encoding)).lines
    assert (found["c"], found["inf"], found["if"], found["looks"], found["score"]) == (3, 0, 1, 1, 0)
    assert (found["wpm"], found["total_error_rate"]) == (32, 0.25)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"target": "a"', "truncated"),
        ({"target": "a"}, "events"),
        ({"target": "a", "events": [{"t": 5, "text": "a"}, {"t": 1, "text": "b"}]}, "earlier"),
        ({"target": "a", "events": [{"t": 0, "text": "a", "at": 3}]}, "past the end"),
        ({"target": "a" * (MOST_CHARACTERS + 1), "events": []}, "50000"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_printed(cli, log, line, cause):
    code, out, err = cli("score", log(EXAMPLE, line))
    assert (code, out) == (2, "")
    assert "log.jsonl, line 2" in err
    assert cause in err


def test_fault_23_export_then_import_twice_restores_everything_once(cli, log, tmp_path, monkeypatch):
    second = encode(typed("cat", "cx<at", looked="..LL.", disputed=(2, 3))).decode()
    assert cli("import", log(EXAMPLE, second), "--learner", "Ada").code == 0
    exported = cli("export", "--learner", "Ada").out
    monkeypatch.setenv("EYESUP_HOME", str(tmp_path / "elsewhere"))
    for _ in range(2):
        assert cli("import", log(exported)).code == 0
    again = cli("export", "--learner", "ada").out
    assert sorted(again.splitlines()) == sorted(exported.splitlines())
    assert len(again.splitlines()) == 2


def test_an_unknown_command_or_learner_is_a_clear_error(cli):
    assert cli("scour").code == cli("detect").code == cli("export", "--learner", "Nobody").code == 2


def test_score_agrees_with_the_counts_in_real_logs(cli, data, tmp_path):
    trials = [
        trial for path in sorted((data / "class-logs").glob("*.json")) for trial in class_logs.trials(path)
    ]
    path = tmp_path / "all.jsonl"
    path.write_bytes(b"\n".join(encode(class_logs.as_attempt(trial)) for trial in trials))
    pairs = list(zip(cli("score", path).lines, trials, strict=True))
    assert len(pairs) == 5400
    assert all((found["c"], found["inf"]) == (trial["C"], trial["INF"]) for found, trial in pairs)
    assert sum(found["if"] != trial["IF"] for found, trial in pairs) == 2


small = st.integers(-1, 6)
events = st.fixed_dictionaries(
    {"t": st.integers(0, 1) | st.floats()},
    optional={
        "text": st.text("ab \u0301😀", max_size=3),
        "delete": small,
        "at": small,
        "looked": st.booleans(),
        "pause": st.booleans(),
        "repeat": st.booleans(),
    },
)
attempts = st.fixed_dictionaries(
    {"target": st.text("ab \u0301", max_size=6), "events": st.lists(events, max_size=6)},
    optional={"disputed": st.lists(small), "started": st.datetimes().map(lambda day: f"{day.isoformat()}Z")},
)


@pytest.mark.fuzz
@given(attempts.map(json.dumps) | st.text())
def test_any_log_is_measured_or_clearly_refused(text):
    try:
        for attempt in parse_log(text, "log"):
            found = measure(attempt)
            assert min(found.c, found.inf, found.fixed, found.score, found.seconds) >= 0
            pack(strokes(attempt))
    except UserError as error:
        assert "log, line" in str(error)
