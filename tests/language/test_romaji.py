import string

import pytest

from eyesup.language import lists
from eyesup.language.romaji import spell

KEYS = string.ascii_lowercase + "'"


def spellings(reading, keys=""):
    """Every whole spelling, found by trying each key in turn."""
    whole = spell(reading, keys)
    if whole is None or whole == keys:
        return set() if whole is None else {keys}
    return set().union(*(spellings(reading, keys + key) for key in KEYS))


@pytest.fixture(scope="module")
def mozc(data):
    rows = (data / "romaji" / "romanji-hiragana.tsv").read_text(encoding="utf-8").splitlines()
    return {keys: (kana, "".join(pending)) for keys, kana, *pending in (row.split("\t") for row in rows)}


def convert(mozc, keys):
    """What Mozc writes, by longest match; None if it writes a Latin letter or is left waiting."""
    written = ""
    while keys:
        entry = next((keys[:n] for n in (4, 3, 2, 1) if keys[:n] in mozc), None)
        if entry is None or keys == "n" or (entry == "n" and keys[1] == "y"):
            return None
        written, keys = written + mozc[entry][0], mozc[entry][1] + keys[len(entry) :]
    return written


def test_fault_05_any_valid_spelling_passes_and_no_other():
    assert {"sanka", "sannka", "saxnka", "san'ka"} <= spellings("さんか")
    assert spell("こんな", "konnna") == "konnna"
    assert spell("こんな", "konn") is not None
    assert spell("こんな", "konna") is None


@pytest.mark.parametrize(
    ("reading", "accepted", "rejected"),
    [
        ("きって", "kitte kiltute kixtsute", "kite"),
        ("まっちゃ", "maccha matcha mattya", "matchya"),
        ("あっ", "axtu", "att"),
        ("ほんや", "honnya hon'ya", "honya"),
        ("れんあい", "rennai", "renai"),
        ("しんぶん", "shinbunn", "shimbunn"),
        ("ほん", "honn hoxn hon'", "hon"),
        ("はなぢ", "hanadi", "hanaji wanadi"),
    ],
)
def test_spellings(reading, accepted, rejected):
    assert set(accepted.split()) <= spellings(reading)
    assert spellings(reading).isdisjoint(rejected.split())


def test_a_pair_can_be_split():
    assert len(spellings("しゃ")) == 8


def test_the_hint_follows_the_learners_choice():
    assert spell("しゃしん ほし") == "shashinn hoshi"
    assert spell("しゃしん ほし", "sy") == "syashinn hoshi"


def test_every_hiragana_row_of_mozc_is_accepted(mozc):
    rows = {keys: kana for keys, (kana, pending) in mozc.items() if not pending and keys != "n"}
    rows = {keys: kana for keys, kana in rows.items() if "ぁ" <= kana[0] <= "ゔ"}
    assert len(rows) > 270
    assert [keys for keys, kana in rows.items() if spell(kana, keys) != keys] == []
    for kana in set(rows.values()):
        assert {convert(mozc, keys) for keys in spellings(kana)} == {kana}


def test_every_lesson_word_has_exactly_the_spellings_that_mozc_converts(mozc):
    def by_mozc(reading, pending=""):
        """Rows joined in every way that could write the reading."""
        if not reading:
            return set() if pending else {""}
        return {
            keys[len(pending) :] + rest
            for keys, (kana, left) in mozc.items()
            if reading.startswith(kana) and keys.startswith(pending)
            for rest in by_mozc(reading[len(kana) :], left)
        }

    for word in lists.words("hiragana"):
        assert spellings(word) == {keys for keys in by_mozc(word) if convert(mozc, keys) == word}, word


def test_the_words_cover_the_kana_evenly():
    words = lists.words("hiragana")
    text = "".join(words)
    kana = [c for c in map(chr, range(ord("あ"), ord("ん") + 1)) if c not in "ぃぅぇぉゎゐゑ"]
    assert len(set(words)) >= 100
    assert all(2 <= text.count(c) <= 10 for c in kana)
