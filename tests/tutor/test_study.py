import string

import pytest

from eyesup.errors import UserError
from eyesup.tutor.study import STAGES, Study, stage_cues


def test_the_stages_are_the_paper_s_and_the_same_for_everyone():
    texts = {stage: [cue.text for cue in stage_cues(stage)] for stage in STAGES}
    assert sorted("".join(texts["letters"])) == sorted(string.ascii_lowercase * 3)
    assert all("".join(texts["pangrams"]).count(letter) >= 10 for letter in string.ascii_lowercase)
    assert len(" ".join(texts["hiragana"]).split()) == 48
    for stage in STAGES:
        cues = stage_cues(stage)
        assert [cue.text for cue in cues] == texts[stage]
        assert [cue.kind.looks for cue in cues[:4]] == [False, True, False, True]


def test_a_stage_run_again_is_kept_twice_and_exported_once(tmp_path):
    study = Study("tcp:lab-3:88")
    with pytest.raises(UserError, match="nothing to export"):
        study.export(tmp_path / "out", print)
    for text in ("first", "second"):
        path = study.path_for_run("P01", "letters", finished=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    assert study.export(tmp_path / "out", print) == 1
    assert (tmp_path / "out/P01/letters.csv").read_text() == "second"
    assert "lab-3" not in (tmp_path / "out/manifest.json").read_text()
    assert (len(list(path.parent.iterdir())), study.new_person()) == (2, "P02")
    with pytest.raises(UserError, match="exists already"):
        study.export(tmp_path / "out", print)
