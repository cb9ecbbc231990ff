"""Clusters, the network's output, and words from paths."""

from itertools import groupby, product

import numpy as np
import pytest

from eyesup.files.folders import MODELS
from eyesup.recognition.decoder import Decoder
from eyesup.recognition.head import ctc
from eyesup.recognition.head.clusters import merged, sequence
from eyesup.recognition.head.evidence import NO_CONTEXT, Blend, Sweep, dwelt
from eyesup.recognition.head.network import WEIGHTS_FILE
from eyesup.recognition.head.sequences import read_path
from eyesup.simulation.head import Repeat, User, trace


def read(text, context=NO_CONTEXT, own=(), **user):
    path = trace(text, User(tremor=0.01, **user), np.random.default_rng(0))
    return read_path(Decoder(own), Sweep(path), context, 10)


def test_the_papers_examples():
    assert [sequence(text) for text in ("live", "love", "thank you")] == ["6371", "6371", "254968232"]
    assert merged(sequence("hello")) == "5163"


def test_the_weights_are_under_two_megabytes():
    assert (MODELS / WEIGHTS_FILE).stat().st_size < 2_000_000


def test_both_readings_of_ctc_agree_with_counting_every_alignment():
    probabilities = np.random.default_rng(0).dirichlet(np.ones(3), 4)
    totals = {}
    for alignment in product(range(3), repeat=4):
        labels = "".join(str(label) for label, _ in groupby(alignment) if label)
        totals[labels] = totals.get(labels, 0) + probabilities[range(4), alignment].prod()
    beam = ctc.beam_search(probabilities)
    assert {labels: np.exp(beam[labels]) for labels in totals} == pytest.approx(totals)
    found = ctc.prefix_log_probabilities(probabilities, np.array([[1], [1], [2]]))
    assert np.exp(found[:, 0]) == pytest.approx([totals["1"], totals["11"], totals["112"]])


@pytest.mark.parametrize("repeat", Repeat)
@pytest.mark.parametrize("aims_at_letters", [False, True])
def test_a_repeat_may_be_shown_in_any_way_or_not_at_all(repeat, aims_at_letters):
    assert "pretty" in read("pretty", repeat=repeat, aims_at_letters=aims_at_letters)[:3]


def test_geometry_alone_removes_a_steady_offset():
    path = trace("keyboard", User(aims_at_letters=True), np.random.default_rng(0)) + np.array([0, 0.7, -0.3])
    assert Decoder().candidates(Sweep(path).evidence(Blend((1, 0), (1, 0))), NO_CONTEXT, 1) == ["keyboard"]


def test_context_decides_between_words_of_one_sequence():
    assert (read("live", "where do you")[0], read("live", "she fell in")[0]) == ("live", "love")


def test_a_path_through_the_space_bar_is_a_phrase():
    assert read("nice to meet you", starts_in_middle=True)[0] == "nice to meet you"


def test_own_words_of_any_script_do_no_harm():
    assert read("zoe", own=["Zoë", "こんにちは", "x" * 40], aims_at_letters=True)[0] in ("zoë", "zoe")


def test_dwells_offer_whole_words_before_longer_ones():
    assert Decoder().candidates(dwelt("6371"), NO_CONTEXT, 2) == ["love", "live"]
