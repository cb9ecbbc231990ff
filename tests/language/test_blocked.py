import pytest

from eyesup.language import lists
from eyesup.language.blocked import blocked_in, is_blocked, looks_blocked, without_blocked


@pytest.mark.parametrize("word", ["sex", "SEX", "sexes", "sexing", "damned", "bullshitter", "merde"])
def test_inflections_and_compounds_are_blocked(word):
    assert is_blocked(word)


@pytest.mark.parametrize("word", ["class", "assess", "hello", "spices", "testing", "wristwatch", "Essex"])
def test_everyday_words_are_not(word):
    assert not is_blocked(word)


@pytest.mark.parametrize("word", ["sexe", "seks", "dasexa", "phuk", "dikk", "fagg", "kila", "assa"])
def test_look_alikes(word):
    assert looks_blocked(word)


def test_a_word_is_judged_in_its_own_language_and_a_finger_drill_is_no_word():
    assert blocked_in("hell dick Arsch kkk", language="de") == ["arsch"]
    assert blocked_in("hell dick") == ["hell", "dick"]


def test_an_instructors_words_count_with_their_inflections():
    assert blocked_in("Two Frogs hopped, damn!", ["frog", "hop"]) == ["frogs", "hopped", "damn"]
    assert without_blocked("a damn fine day\ndamn!\nend") == "a fine day\nend"


@pytest.mark.parametrize("language", ["en", "de", "fr", "es", "sv", "pl", "ru"])
def test_the_lists_are_clean(language):
    names = (language, f"{language}-sentences", f"{language}-pangrams")
    assert blocked_in(" ".join(word for name in names for word in lists.words(name)), (), language) == []
    assert len(set(lists.words(language))) >= (1000 if language in ("en", "de", "fr", "es") else 200)
