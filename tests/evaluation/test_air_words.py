from random import Random

import pytest

from eyesup.evaluation.air_words import accuracy, made_sloppy, trials
from eyesup.keyboard.layout import load_layout
from eyesup.recognition.air.fingering import air_candidates, certain, default_confusion
from eyesup.recognition.decoder import Decoder
from eyesup.simulation.hands import sloppy


def test_sloppy_strokes_have_the_stated_rates():
    struck = sloppy([3] * 20_000, Random(0), neighbour=0.05, missed=0.03, extra=0)
    assert len(struck) / 20_000 == pytest.approx(0.97, abs=0.005)
    assert (struck.count(2) + struck.count(4)) / 20_000 == pytest.approx(0.05, abs=0.005)


def test_the_phrase_set_is_written_as_well_as_the_manual_says(data):
    layout, decoder, confusion = load_layout("us"), Decoder(), default_confusion()
    clean = list(trials((data / "phrases/mackenzie-half.txt").read_text(), layout))

    def ours(fingers, context):
        return air_candidates(decoder, certain(fingers), context, layout, confusion, 3)

    right, rough = accuracy(ours, clean), accuracy(ours, made_sloppy(clean, seed=0))
    assert right["first"] >= 0.951 and right["top_three"] >= 0.99
    assert rough["first"] >= 0.84 and rough["top_three"] >= 0.93
