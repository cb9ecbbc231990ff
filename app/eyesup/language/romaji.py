"""The key sequences that a Japanese input method turns into given hiragana."""

from collections import defaultdict
from functools import cache, lru_cache

_VOWELS = "aiueo"
_DOUBLING = frozenset("bcdfghjklmpqrstvwxyz")  # doubled, these write っ
_AFTER_LONE_N = _DOUBLING - {"y"}

# Hepburn spellings come first, so that they are the hint.
_PREFERRED = "し:shi ち:chi つ:tsu ふ:fu じ:ji か:ka く:ku こ:ko せ:se う:u ん:nn っ:xtu"
# What each onset writes with a, i, u, e and o. A dash is a combination that writes no kana.
_ROWS = {
    "": "あ い う え お",
    "k": "か き く け こ",
    "c": "か し く せ こ",
    "s": "さ し す せ そ",
    "t": "た ち つ て と",
    "n": "な に ぬ ね の",
    "h": "は ひ ふ へ ほ",
    "m": "ま み む め も",
    "y": "や - ゆ いぇ よ",
    "r": "ら り る れ ろ",
    "w": "わ うぃ う うぇ を",
    "g": "が ぎ ぐ げ ご",
    "z": "ざ じ ず ぜ ぞ",
    "d": "だ ぢ づ で ど",
    "b": "ば び ぶ べ ぼ",
    "p": "ぱ ぴ ぷ ぺ ぽ",
    "sh": "しゃ し しゅ しぇ しょ",
    "ch": "ちゃ ち ちゅ ちぇ ちょ",
    "j": "じゃ じ じゅ じぇ じょ",
    "fy": "ふゃ - ふゅ - ふょ",
    "wy": "- ゐ - ゑ -",
    **dict.fromkeys(("x", "l"), "ぁ ぃ ぅ ぇ ぉ"),
    **dict.fromkeys(("xy", "ly"), "ゃ ぃ ゅ ぇ ょ"),
}
# Onsets that write one kana followed by a small one, with the small one for each vowel.
_GLIDES = (
    ("ky:き sy:し ty:ち cy:ち ny:に hy:ひ my:み ry:り gy:ぎ zy:じ jy:じ dy:ぢ", "ゃぃゅぇょ"),
    ("by:び py:ぴ vy:ゔ th:て dh:で", "ゃぃゅぇょ"),
    ("tw:と dw:ど kw:く gw:ぐ sw:す zw:ず", "ぁぃぅぇぉ"),
    ("f:ふ v:ゔ q:く ts:つ wh:う", ("ぁ", "ぃ", "", "ぇ", "ぉ")),
)
_OTHERS = (
    "ん:xn ん:n' っ:ltu っ:xtsu っ:ltsu ゎ:xwa ゎ:lwa "
    "てぃ:t'i でぃ:d'i とぅ:t'u どぅ:d'u てゅ:t'yu でゅ:d'yu "
    "ふぁ:hwa ふぃ:hwi ふぇ:hwe ふぉ:hwo ふゅ:hwyu ー:- 、:, 。:. 「:[ 」:]"
)


def spell(reading: str, keys: str = "") -> str | None:
    """A whole spelling of the kana that starts with these keys, or None if there is none."""
    if not reading:
        return None if keys else ""
    for unit, length in _units(reading):
        if keys.startswith(unit) or unit.startswith(keys):
            rest = spell(reading[length:], keys[len(unit) :])
            if rest is not None:
                return unit + rest
    return None


@lru_cache(maxsize=1024)
def _units(reading: str) -> tuple[tuple[str, int], ...]:
    """Each way to type the start of the reading, with the number of kana that it covers."""
    table, units = _table(), []
    if reading[0] in "っん" and reading[1:]:
        # Their short forms depend on the next key, so they form one unit with what follows.
        for keys, length in _units(reading[1:]):
            units += [(lead + keys, length + 1) for lead in _leads(reading[0], keys)]
    for start in dict.fromkeys((reading[:2], reading[:1])):
        units += [(keys, len(start)) for keys in table.get(start, ())]
    return tuple(units)


def _leads(kana: str, following: str) -> str:
    """The single keys that write っ or ん before the following keys."""
    if kana == "ん":
        return "n" if following[0] in _AFTER_LONE_N else ""
    return (following[0] if following[0] in _DOUBLING else "") + ("t" if following.startswith("ch") else "")


@cache
def _table() -> dict[str, list[str]]:
    entries = [entry.split(":") for entry in _PREFERRED.split()]
    for onset, row in _ROWS.items():
        entries += [
            [kana, onset + vowel] for kana, vowel in zip(row.split(), _VOWELS, strict=True) if kana != "-"
        ]
    for onsets, smalls in _GLIDES:
        for onset, kana in (entry.split(":") for entry in onsets.split()):
            entries += [[kana + small, onset + vowel] for small, vowel in zip(smalls, _VOWELS, strict=True)]
    entries += [entry.split(":") for entry in _OTHERS.split()]
    table = defaultdict(list, {" ": [" "]})
    for kana, keys in entries:
        if keys not in table[kana]:
            table[kana].append(keys)
    return dict(table)
