import numpy as np

from eyesup.language.blocked import is_blocked
from eyesup.recognition.decoder import Decoder, Lexicon, shipped_lexicon, starting_with


def only(*words):
    return lambda lexicon, _: np.where(np.isin(lexicon.array, words), 0.0, -np.inf)


def test_context_decides_between_equal_evidence():
    assert Decoder().candidates(only("see", "sea"), "I can", 5) == ["see", "sea"]
    assert Decoder().candidates(only("see", "sea"), "under the", 5) == ["sea", "see"]


def test_own_words_are_offered_once_and_keep_their_capitals():
    decoder = Decoder(["Zorblat", "zebra"])
    assert decoder.candidates(only("zorblat"), "", 5) == ["zorblat"]
    assert decoder.candidates(only("zebra"), "", 5) == ["zebra"]
    assert decoder.written("zorblat") == "Zorblat"
    assert decoder.knows("ZORBLAT") and not Decoder().knows("zorblat")


def test_a_blocked_word_is_never_offered_even_as_an_own_word():
    blocked = next(filter(is_blocked, shipped_lexicon().words))
    assert Decoder([blocked]).candidates(only(blocked, "cat"), "", 5) == ["cat"]


def test_an_instructors_words_and_offensive_pairs_are_not_offered():
    assert Decoder(blocked_words=["Dog"]).candidates(only("dog", "dogs", "cat"), "", 5) == ["cat"]
    assert Decoder().candidates(only("waffle", "cat"), "a blue ", 5) == ["cat"]


def test_a_prefix_is_completed():
    assert Decoder().candidates(starting_with("Tom"), "see you", 1) == ["tomorrow"]


def test_spellings_are_plain_letters():
    assert Lexicon(("don't", "café", "да")).spellings == ("dont", "cafe", "")
