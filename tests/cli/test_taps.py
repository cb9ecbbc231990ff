from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.errors import UserError
from eyesup.evaluation.taps import commands, examples, heads, report
from eyesup.evaluation.taps.corpus import read_corpus
from eyesup.signals.plain import write_recording
from support.taps import cued, recording


@pytest.fixture
def saved(tmp_path):
    def save(made, name="taps.csv"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        write_recording(tmp_path / name, made)
        return tmp_path / name

    return save


def test_detect_prints_each_group_but_those_near_a_key(cli, saved):
    path = saved(recording([1, 3, 3.3, 5, 5.3, 7, 7.3, 7.6], seconds=7.8, keys_s=[5.1]))
    lines = cli("detect", "taps", path).lines
    assert [(round(line["time"], 1), line["count"]) for line in lines] == [(1, 1), (3, 2), (7, 3)]
    assert len(cli("detect", "taps", path, "--no-veto").lines) == 4


def test_a_calibration_from_two_files_serves_that_learner_alone(cli, saved):
    typing = saved(recording([], seconds=20, gain=0.1), "typing.csv")
    taps = saved(recording([1 + 1.5 * number for number in range(24)], gain=0.1))
    result = cli("calibrate", "taps", taps, typing, "--learner", "Ada").json
    assert [result[name] for name in ("passed", "looks", "caught", "flagged")] == [True, 9, 9, 0]
    later = saved(recording([1, 1.3], gain=0.1), "later.csv")
    assert [line["count"] for line in cli("detect", "taps", later, "--learner", "Ada").lines] == [2]
    assert cli("detect", "taps", later).lines == []


def test_a_failed_check_says_why_and_exits_with_0(cli, saved):
    outcome = cli("calibrate", "taps", saved(cued(pairs=2)), "--learner", "Ada")
    assert (outcome.code, outcome.json["passed"]) == (0, False)
    assert "too few" in outcome.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("time,pitch\n0,1\n0.01,1\n", "no acceleration"),
        ("time,acc_z\n0,1\n10,1\n20,1\n", "samples a second"),
        ("time,acc_z\n0,1\n0.01,1\n0.02,1\n", "no tap is marked"),
        ("time,acc_z,tap\n0,1,\n0.01,1,cell 12\n0.02,1,\n", "cell must be"),
    ],
)
def test_an_unusable_recording_is_refused_by_name_and_cause(cli, tmp_path, text, cause):
    (tmp_path / "bad.csv").write_text(text)
    outcome = cli("calibrate", "taps", tmp_path / "bad.csv", "--learner", "Ada")
    assert outcome.code == 2 and "bad.csv" in outcome.err and cause in outcome.err


@pytest.mark.parametrize("people", [("ann", "bo"), ("ann",)])
def test_evaluate_trains_and_scores_every_head_that_has_labels(cli, saved, tmp_path, monkeypatch, people):
    monkeypatch.setattr(report, "MOST_PROCESSES", 1)
    monkeypatch.setattr(examples, "SCENES", 4)
    monkeypatch.setattr(examples, "SCHEDULE", replace(examples.SCHEDULE, rounds=3))
    monkeypatch.setattr(heads, "SETTINGS", heads.SETTINGS[:1])
    monkeypatch.setattr(commands, "GROUPS", 3)
    for person in people:
        saved(cued(("left pad x=0.1 y=0.5", "right nail x=0.9 y=0.5"), pairs=12), f"{person}/taps.csv")
        saved(recording([], seconds=5, unmarked_s=[1, 3], gain=-1), f"{person}/handling.csv")
    out = cli("evaluate", "taps", tmp_path).out
    assert "Heads with labels: event, direction, finger, region, location" in out
    for head in ("direction", "finger", "region"):
        assert out.split(f"  {head}\n")[1].splitlines()[1].split()[:4] == ["TapNet,", "all", "tasks", "1.000"]


def test_evaluate_refuses_a_folder_without_taps(cli, saved, tmp_path):
    saved(recording([], seconds=2))
    assert cli("evaluate", "taps", tmp_path).code == cli("evaluate", "taps", tmp_path / "none").code == 2


@pytest.mark.fuzz
@given(
    st.sampled_from(["p1.csv", "marks.csv"]),
    st.text(",\n-.9ex", max_size=6) | st.text(max_size=4),
    st.integers(0, 70),
)
def test_a_damaged_data_set_is_read_or_refused_by_name(tmp_path, name, noise, at):
    files = {"marks.csv": "file,person,cell,row\np1.csv,1,4,20\n"}
    files["p1.csv"] = "t_ms,ax,ay,az\n" + "".join(f"{10 * row},0,0,9\n" for row in range(60))
    files[name] = files[name][:at] + noise + files[name][at:]
    for each, text in files.items():
        (tmp_path / each).write_text(text, encoding="utf-8")
    try:
        assert all(len(take.marks) == len(take.labels) for take in read_corpus(tmp_path))
    except UserError as error:
        assert ".csv" in str(error)
