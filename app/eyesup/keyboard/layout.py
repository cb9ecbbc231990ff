"""A keyboard layout: its keys, and the presses that type each character."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import msgspec

from eyesup.errors import UserError
from eyesup.files.folders import RESOURCES
from eyesup.keyboard.boards import Slot, slots
from eyesup.keyboard.fingers import Finger

DEAD_KEY_MARK = "\N{DOTTED CIRCLE}"

_WHITESPACE_KEYS = {"SPCE": [" "], "RTRN": ["\n"]}
_LABELS = {
    "BKSP": "Backspace",
    "TAB": "Tab",
    "CAPS": "Caps Lock",
    "RTRN": "Enter",
    "LFSH": "Shift",
    "RTSH": "Shift",
    "LCTL": "Ctrl",
    "RCTL": "Ctrl",
    "LALT": "Alt",
    "RALT": "Alt",
}


@dataclass(frozen=True, slots=True)
class Key(Slot):
    """One key. `levels` is what it types plain, with Shift, with AltGr and with both.

    A level that types nothing is empty. A dead key is its accent on a dotted circle.
    """

    levels: tuple[str, ...]
    label: str


@dataclass(frozen=True, slots=True)
class Press:
    """A key, and the keys held down with it."""

    key: Key
    modifiers: tuple[Key, ...]

    @property
    def needs_altgr(self) -> bool:
        return any(modifier.position == "RALT" for modifier in self.modifiers)


@dataclass(frozen=True, eq=False)
class Layout:
    """A layout by its XKB name. `letters` is the alphabet of its language, in lower case."""

    name: str
    title: str
    language: str
    letters: str
    keys: tuple[Key, ...]

    def key(self, position: str) -> Key:
        return next(key for key in self.keys if key.position == position)

    def presses(self, character: str) -> tuple[Press, ...]:
        """The easiest way to type a character: no press if there is none, two with a dead key."""
        return self._routes.get(character, ())

    def finger(self, character: str) -> Finger | None:
        """The finger that completes a character, or None if the layout cannot type it."""
        presses = self.presses(character)
        return presses[-1].key.finger if presses else None

    def can_type(self, text: str) -> bool:
        return self._routes.keys() >= set(text)

    @cached_property
    def _routes(self) -> dict[str, tuple[Press, ...]]:
        direct: dict[str, Press] = {}
        for text, press in self._single_presses():
            direct.setdefault(text, press)
        routes: dict[str, tuple[Press, ...]] = {
            text: (press,) for text, press in direct.items() if len(text) == 1
        }
        for accent, results in _catalogue()["dead_keys"].items():
            for base, result in results.items() if accent in direct else ():
                if base in direct:
                    composed = (direct[accent], direct[base])
                    routes[result] = min(routes.get(result, composed), composed, key=_effort)
        return routes

    def _single_presses(self) -> Iterator[tuple[str, Press]]:
        left_shift, right_shift, altgr = map(self.key, ("LFSH", "RTSH", "RALT"))
        for level in range(4):
            for key in self.keys:
                if key.levels[level]:
                    # Shift belongs to the other hand, but AltGr exists only on the right.
                    shift = right_shift if key.finger.is_left else left_shift
                    modifiers = ((), (shift,), (altgr,), (shift, altgr))[level]
                    yield key.levels[level], Press(key, modifiers)


def layout_names() -> dict[str, str]:
    """The title of every layout, by XKB name."""
    return {name: entry["title"] for name, entry in _catalogue()["layouts"].items()}


@cache
def load_layout(name: str) -> Layout:
    entry = _catalogue()["layouts"].get(name)
    if entry is None:
        raise UserError(f"There is no layout {name!r}. Choose from: {', '.join(layout_names())}.")
    symbols = entry["keys"] | _WHITESPACE_KEYS
    labels = _LABELS | ({"RALT": "AltGr"} if any(len(s) > 2 for s in symbols.values()) else {})
    keys = tuple(_key(slot, symbols, labels) for slot in slots(entry["board"]))
    return Layout(name, entry["title"], entry["language"], entry["letters"], keys)


def _key(slot: Slot, symbols: dict[str, list[str]], labels: dict[str, str]) -> Key:
    levels = (*symbols.get(slot.position, ()), "", "", "", "")[:4]
    plain, shifted = levels[:2]
    face = shifted if plain.upper() == shifted else plain
    return Key(**vars(slot), levels=levels, label=labels.get(slot.position, face.strip()))


def _effort(presses: tuple[Press, ...]) -> tuple[bool, int]:
    # AltGr comes last: many of its characters exist only under XKB, while dead keys are the same
    # on every system.
    return any(press.needs_altgr for press in presses), len(presses)


@cache
def _catalogue() -> Any:
    return msgspec.json.decode((RESOURCES / "layouts" / "layouts.json").read_bytes())
