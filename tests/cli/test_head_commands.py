"""`decode head` and `evaluate head`."""

import json

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from eyesup.errors import UserError
from eyesup.evaluation.head_paths import ORIGIN, UNITS, evaluate_paths, read_paths
from eyesup.evaluation.head_sequences import TEXTS, modified_dtw
from eyesup.simulation.head import User, trace

NUMBERS = st.floats(-70, 70) | st.floats(0, 9) | st.floats() | st.integers()
PATHS = st.lists(st.lists(NUMBERS, min_size=2, max_size=4), max_size=4) | st.lists(
    st.tuples(st.floats(0, 1e10) | st.floats(0, 2), st.floats(-60, 60), st.floats(-4, 4)), max_size=12
).map(sorted)


def path_of(word):
    return trace(word, User(aims_at_letters=True), np.random.default_rng(0))


def request(path, **more):
    return json.dumps({"path": np.asarray(path).tolist(), **more}) + "\n"


@pytest.mark.parametrize("method", ["ours", "paper"])
def test_each_line_gets_its_candidates(cli, method):
    lines = request(path_of("family")) + "\n" + request([]) + request(path_of("morning"), context="good")
    found = cli("decode", "head", "--method", method, stdin=lines).lines
    assert [line["candidates"][:1] for line in found] == [["family"], [], ["morning"]]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ([[1, 0, 0], [0, 1, 1]], "time runs backwards"),
        ([[0, 244, 619]], "key widths"),
        ([[0, 1]], "length 3"),
    ],
)
def test_a_bad_path_is_refused_with_its_line_and_cause(cli, path, cause):
    outcome = cli("decode", "head", stdin=request([[0, 1, 1]]) + request(path))
    assert outcome.code == 2
    assert "line 2" in outcome.err
    assert cause in outcome.err


@pytest.mark.fuzz
@given(path=PATHS, context=st.text(max_size=8) | st.none())
@example(path=[(0.0, 0.0, 0.0), (0.0, 0.0, 4.0), (2e-308, 0.0, 0.0)], context=None)
def test_any_path_gets_candidates_or_one_message(cli, path, context):
    outcome = cli("decode", "head", stdin=json.dumps({"path": path, "context": context}))
    assert len(outcome.lines) == 1 if outcome.code == 0 else (outcome.code, outcome.err.count("\n")) == (2, 1)


@pytest.mark.fuzz
@given(
    content=st.binary(max_size=40)
    | st.fixed_dictionaries({"word": st.text(max_size=5), "path": PATHS}).map(
        lambda x: json.dumps(x).encode()
    )
)
def test_any_file_of_paths_is_read_or_refused_by_name(tmp_path, content):
    (file := tmp_path / "paths.jsonl").write_bytes(content)
    try:
        outcome = [np.isfinite(trial.path).all() for trial in read_paths(file)]
    except UserError as error:
        outcome = [str(file) in str(error)]
    assert outcome == [True]


@pytest.mark.parametrize(
    ("first", "second", "plain", "modified"),
    [
        ("842", "842", 0, 0),
        ("842", "751", 3, 2.5),
        ("842", "953", 3, 1.5),
        ("6371", "631", 2, 1.6464),
        ("51663", "5163", 0, 0.5),
        ("1", "9", 2.8284, 1.4142),
    ],
)
def test_m_dtw(first, second, plain, modified):
    found = modified_dtw(first, second, 0), modified_dtw(first, second), modified_dtw(second, first)
    assert found == pytest.approx((plain, modified, modified), abs=1e-4)


def test_evaluate_reports_real_and_simulated_apart(cli, tmp_path):
    records = [
        {"word": word, "path": (path_of(word) * UNITS + ORIGIN).tolist()} for word in ("house", "method")
    ]
    (tmp_path / "paths.jsonl").write_text("\n".join(map(json.dumps, records)))
    found = cli("evaluate", "head", tmp_path, "--users", 1).json
    assert found["real"]["words"]["ours_block_left_out"]["first"] == 1
    assert found["simulated"]["paper_texts"]["paths"] == len(TEXTS) == 35
    assert found["simulated"]["paper_texts"]["with_lexicon"]["sequence_accuracy"] >= 0.934


def test_real_eye_paths(data):
    found = evaluate_paths(read_paths(data))
    assert found["words"]["ours_block_left_out"]["first"] >= 0.9
    assert found["words"]["ours_block_left_out"]["top_three"] >= 0.96
    assert found["words_shifted_half_a_key"]["ours_block_left_out"]["first"] >= 0.8
