import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eyesup.devices.leap.recording import leap_bytes
from eyesup.simulation.hands import simulate_hands
from eyesup.tutor.writing import OwnWords
from support.leap import fingers


def request(word, context=""):
    return json.dumps({"fingers": fingers(word), "context": context}) + "\n"


def test_each_line_gets_its_candidates(cli):
    lines = cli("decode", "air", stdin=request("the") + "\n" + request("you", "Thank")).lines
    assert [line["candidates"][0] for line in lines] == ["the", "you"]


def test_the_papers_method_has_no_prior(cli):
    assert cli("decode", "air", "--method", "paper", stdin=request("the")).json["candidates"][0] != "the"
    assert (
        "the" in cli("decode", "air", "--method", "paper-repaired", stdin=request("the")).json["candidates"]
    )


def test_a_learners_own_words_are_offered(cli, store):
    store.documents.write(store.learners.add("Ada").id, OwnWords(("Zorblat",)))
    assert (
        cli("decode", "air", "--learner", "Ada", stdin=request("zorblat")).json["candidates"][0] == "zorblat"
    )


@pytest.mark.parametrize("line", ["{}", "[4]", '{"fingers": [11]}', json.dumps({"fingers": [4] * 41})])
def test_a_bad_line_is_named(cli, line):
    outcome = cli("decode", "air", stdin=request("the") + line)
    assert outcome.code == 2 and "line 2" in outcome.err


@pytest.mark.fuzz
@pytest.mark.filterwarnings("error")
@given(st.lists(st.integers(1, 10), max_size=40), st.text())
def test_any_strokes_give_distinct_candidates(cli, struck, context):
    words = cli("decode", "air", stdin=json.dumps({"fingers": struck, "context": context})).json["candidates"]
    assert len(set(words)) == len(words) > 0


def test_strokes_are_timed_from_the_first_frame(cli, tmp_path):
    (path := tmp_path / "clip.jsonl").write_bytes(leap_bytes(simulate_hands([4, 7]).block().shifted(500)))
    lines = cli("detect", "strokes", path).lines
    assert [line["finger"] for line in lines] == [4, 7]
    assert lines[0]["time"] == pytest.approx(0.95, abs=0.05)


def test_a_recording_without_hands_is_refused(cli, tmp_path):
    (path := tmp_path / "head.csv").write_text("time,pitch\n0,1\n0.1,2\n")
    outcome = cli("detect", "strokes", path)
    assert outcome.code == 2 and "no hand frames" in outcome.err


def test_an_unknown_word_counts_as_a_miss(cli, tmp_path):
    (tmp_path / "phrases.txt").write_text("Thank you, Zorblat!\nit's time\n")
    result = cli("evaluate", "air", tmp_path).json["phrases.txt"]
    assert (result["words"], result["unknown_words"]) == (4, 1)
    assert result["right_fingers"]["ours"]["top_three"] == 0.75


def test_a_folder_without_data_is_refused(cli, tmp_path):
    assert cli("evaluate", "air", tmp_path).code == 2


def test_real_strokes_are_found_and_idle_hands_make_few(cli, data):
    result = cli("evaluate", "air", data / "leap").json["leap"]
    assert result["ours"]["right_finger"] >= 21
    assert result["ours"]["false_a_hand_minute"] <= 10 < result["paper"]["false_a_hand_minute"]
