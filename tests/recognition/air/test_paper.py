import pytest

from eyesup.keyboard.layout import load_layout
from eyesup.recognition.air.paper import PaperModel, length_likelihood, paper_strokes
from eyesup.simulation.hands import simulate_hands


def model(*words):
    return PaperModel(words, load_layout("us"))


@pytest.mark.parametrize(("word", "expected"), [("a", 0.813), ("they", 1), ("therefore", 0.688)])
def test_the_worked_lengths(word, expected):
    assert length_likelihood(4, len(word)) == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize(("word", "expected"), [("that", 5.73e-4), ("the", 9.26e-3), ("to", 3.43e-3)])
def test_the_worked_alignments(word, expected):
    assert model(word).alignment_likelihoods([4, 7, 3])[0] == pytest.approx(expected, rel=2e-3)


def test_equation_4_lets_shorter_and_longer_words_win_until_it_is_repaired():
    paper = model("the", "he", "theme", "to")
    assert paper.candidates([4, 7, 3], 3) == ["he", "theme", "the"]
    assert paper.candidates([4, 7, 3], 1, repaired=True) == ["the"]


def test_the_bend_rule_finds_deep_strokes_only():
    assert [finger for _, finger in paper_strokes(simulate_hands([4, 8, 1]))] == [4, 8, 1]
    assert paper_strokes(simulate_hands([4, 8, 1], depth=0.3)) == []
