import json
from dataclasses import replace

import pytest

from eyesup.calibration import kept
from eyesup.evaluation.glances import protocol
from eyesup.evaluation.glances.cases import cued_round, lesson
from eyesup.signals.plain import write_recording
from support.glances import ADA, fitted, wizard_round


@pytest.fixture
def later(tmp_path):
    write_recording(tmp_path / "later.csv", recording := lesson(ADA, 3, 80))
    return tmp_path / "later.csv", [key.looked for key in recording.keys]


def test_verdicts_are_hints_until_a_calibration_passes(cli, tmp_path, later):
    path, truth = later
    assert {line["hint"] for line in cli("detect", "glances", path).lines} == {True}
    write_recording(tmp_path / "round.csv", wizard_round())
    check = cli("calibrate", "glances", tmp_path / "round.csv", "--learner", "Ada").json
    assert check["passed"] and check["caught"] >= 0.8 * check["looks"] and check["flagged"] <= 1
    lines = cli("detect", "glances", path, "--learner", "Ada").lines
    assert {line["hint"] for line in lines} == {False}
    assert sum(line["looked"] is looked for line, looked in zip(lines, truth, strict=True)) >= 0.95 * len(
        truth
    )


def test_a_failed_check_exits_with_0_and_leaves_hints(cli, tmp_path, later):
    write_recording(tmp_path / "round.csv", cued_round(ADA, 1, obeys=False))
    outcome = cli("calibrate", "glances", tmp_path / "round.csv", "--learner", "Ada")
    assert (outcome.code, outcome.json["passed"]) == (0, False) and "follow each cue" in outcome.err
    assert {line["hint"] for line in cli("detect", "glances", later[0], "--learner", "Ada").lines} == {True}


def test_a_recording_with_no_labels_is_refused_and_makes_no_learner(cli, tmp_path):
    write_recording(tmp_path / "bare.csv", replace(wizard_round(), keys=()))
    outcome = cli("calibrate", "glances", tmp_path / "bare.csv", "--learner", "Ada")
    assert outcome.code == 2 and "bare.csv: has no labelled keys" in outcome.err
    assert not cli("learner", "list").lines


def test_a_model_of_other_features_is_fitted_again_from_its_recording(cli, store, later):
    learner = store.learners.add("Ada")
    old = fitted()._replace(summary=kept.Summary(version=0, check=fitted().summary.check), model=b"{}")
    kept.keep(store, learner.id, "glasses", old)
    assert {line["hint"] for line in cli("detect", "glances", later[0], "--learner", "Ada").lines} == {False}
    assert not kept.is_outdated(kept.in_force(store, learner.id)["glasses"])


def test_evaluate_runs_the_paper_s_protocol_beside_ours(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(protocol, "FOLDS", 2)
    monkeypatch.setattr("eyesup.evaluation.glances.paper.MOST_FEATURES", 2)
    for seed, person in enumerate(("P01", "P02")):
        (folder := tmp_path / "study" / person).mkdir(parents=True)
        write_recording(folder / "letters.csv", lesson(ADA, seed, 120))
    (tmp_path / "study" / "manifest.json").write_text(json.dumps({"labels": "cues", "simulated": True}))
    found = cli("evaluate", "glances", tmp_path / "study").json
    assert (found["people"], found["labels"], found["simulated"]) == (2, "cues", True)
    for part in (found["leave_one_person_out"], found["per_person"]):
        assert set(part["all"]) == set(part["by_lesson"]["letters"]) == {"svm", "forest", "ours"}
        assert len({each["keys"] for each in part["all"].values()}) == 1
        assert set(part["forest_by_sensor"]) == {"acc", "gyro", "eog", "acc_and_gyro"}
    assert found["per_person"]["all"]["ours"]["accuracy"] > 0.9
    assert "15" in found["per_person"]["by_calibration_seconds"]
