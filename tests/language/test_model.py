import numpy as np
import pytest

from eyesup.language.model import MODEL_FILE, english


def likeliest(context):
    return english().words[english().log_prior(context).argmax()]


def test_the_model_is_large_enough_and_small_enough():
    assert len(english().words) >= 40_000
    assert MODEL_FILE.stat().st_size <= 10_000_000


def test_two_words_of_context_count():
    assert likeliest("as soon") == "as"
    assert likeliest("the United") == "states"
    assert likeliest("a lot") != likeliest("parking lot")


@pytest.mark.parametrize(
    ("context", "same_as"), [("Thank you. ", ""), ("one\n", ""), ("I DON’T,", "i don't")]
)
def test_context_is_read_as_people_write_it(context, same_as):
    assert likeliest(context) == likeliest(same_as)


@pytest.mark.parametrize("context", ["", "one of", "qzx vvk", "qzx the", "日本語 12"])
def test_the_prior_is_close_to_a_distribution(context):
    assert np.exp(english().log_prior(context)).sum() == pytest.approx(1, abs=0.2)


def test_words_keep_their_capitals():
    assert [english().written(word) for word in ("i", "monday", "may", "qzx")] == [
        "I",
        "Monday",
        "may",
        "qzx",
    ]
