"""Rebuild layouts.json from libxkbcommon, xkeyboard-config and the X11 Compose table."""

import ctypes
import json
import string
import unicodedata
from ctypes import c_char_p, c_int, c_size_t, c_uint32, c_void_p
from ctypes.util import find_library
from typing import Any

from eyesup.files.folders import RESOURCES
from eyesup.keyboard.boards import slots
from eyesup.keyboard.layout import DEAD_KEY_MARK

# XKB name: board, language. A new layout is one line here.
LAYOUTS = {
    "us": ("ansi", "en"),
    "gb": ("iso", "en"),
    "us(intl)": ("ansi", "en"),
    "us(altgr-intl)": ("ansi", "en"),
    "us(dvorak)": ("ansi", "en"),
    "us(colemak)": ("ansi", "en"),
    "us(colemak_dh)": ("ansi", "en"),
    "us(workman)": ("ansi", "en"),
    "gb(dvorak)": ("iso", "en"),
    "gb(colemak)": ("iso", "en"),
    "de": ("iso", "de"),
    "de(nodeadkeys)": ("iso", "de"),
    "at": ("iso", "de"),
    "ch": ("iso", "de"),
    "fr": ("iso", "fr"),
    "fr(bepo)": ("iso", "fr"),
    "be": ("iso", "fr"),
    "ca": ("iso", "fr"),
    "ch(fr)": ("iso", "fr"),
    "es": ("iso", "es"),
    "latam": ("iso", "es"),
    "it": ("iso", "it"),
    "pt": ("iso", "pt"),
    "se": ("iso", "sv"),
    "no": ("iso", "no"),
    "dk": ("iso", "da"),
    "fi": ("iso", "fi"),
    "pl": ("ansi", "pl"),
    "cz": ("iso", "cs"),
    "ru": ("ansi", "ru"),
    "jp": ("jis", "ja"),
}
ACCENTED_LETTERS = {
    "de": "äöüß",
    "fr": "éèàçêâîôûùëï",
    "es": "ñáéíóúü",
    "it": "àèéìòù",
    "pt": "çãáéíóúâêôõà",
    "sv": "åäö",
    "no": "åæø",
    "da": "åæø",
    "fi": "äö",
    "pl": "łęążóśćńź",
    "cs": "áíéěýžčšřůúťňďó",
}
RUSSIAN_LETTERS = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
# The dead keys of European alphabets, with the Unicode name of each one's combining mark.
DEAD_KEYS = {
    "dead_grave": "GRAVE ACCENT",
    "dead_acute": "ACUTE ACCENT",
    "dead_circumflex": "CIRCUMFLEX ACCENT",
    "dead_tilde": "TILDE",
    "dead_diaeresis": "DIAERESIS",
    "dead_abovering": "RING ABOVE",
    "dead_abovedot": "DOT ABOVE",
    "dead_doubleacute": "DOUBLE ACUTE ACCENT",
    "dead_caron": "CARON",
    "dead_cedilla": "CEDILLA",
    "dead_ogonek": "OGONEK",
    "dead_macron": "MACRON",
    "dead_breve": "BREVE",
}
KEY_DOWN = 1
COMPOSED = 2

SIGNATURES: dict[str, tuple[Any, ...]] = {
    "context_new": (c_void_p, c_int),
    "keymap_new_from_names": (c_void_p, c_void_p, c_void_p, c_int),
    "keymap_key_by_name": (c_uint32, c_void_p, c_char_p),
    "keymap_layout_get_name": (c_char_p, c_void_p, c_uint32),
    "state_new": (c_void_p, c_void_p),
    "state_update_key": (c_int, c_void_p, c_uint32, c_int),
    "state_key_get_one_sym": (c_uint32, c_void_p, c_uint32),
    "keysym_from_name": (c_uint32, c_char_p, c_int),
    "keysym_to_utf32": (c_uint32, c_uint32),
    "compose_table_new_from_locale": (c_void_p, c_void_p, c_char_p, c_int),
    "compose_state_new": (c_void_p, c_void_p, c_int),
    "compose_state_feed": (c_int, c_void_p, c_uint32),
    "compose_state_get_status": (c_int, c_void_p),
    "compose_state_get_utf8": (c_int, c_void_p, c_char_p, c_size_t),
}
LIBRARY = ctypes.CDLL(find_library("xkbcommon"))


def xkb(name: str, *arguments: object) -> Any:
    function = getattr(LIBRARY, f"xkb_{name}")
    function.restype, *function.argtypes = SIGNATURES[name]
    return function(*arguments)


def keysym(name: str) -> int:
    return int(xkb("keysym_from_name", name.encode(), 0))


CONTEXT = xkb("context_new", 0)
ACCENTS = {
    keysym(name): DEAD_KEY_MARK + unicodedata.lookup(f"COMBINING {mark}") for name, mark in DEAD_KEYS.items()
}


def symbol(keymap: int, position: str, held: tuple[str, ...] = ()) -> int:
    """The keysym that a key gives while other keys are held."""
    state = xkb("state_new", keymap)
    for modifier in held:
        code = xkb("keymap_key_by_name", keymap, modifier.encode())
        xkb("state_update_key", state, code, KEY_DOWN)
    code = xkb("keymap_key_by_name", keymap, position.encode())
    return int(xkb("state_key_get_one_sym", state, code))


def levels(keymap: int, position: str) -> list[str]:
    chords: list[tuple[str, ...]] = [(), ("LFSH",)]
    if symbol(keymap, "RALT") == keysym("ISO_Level3_Shift"):
        chords += [("RALT",), ("RALT", "LFSH")]
    texts: list[str] = []
    for held in chords:
        found = symbol(keymap, position, held)
        text = ACCENTS.get(found) or chr(xkb("keysym_to_utf32", found))
        is_visible = unicodedata.category(text[0])[0] in "LNPS"
        texts.append(text if is_visible and text not in texts else "")
    while texts and not texts[-1]:
        texts.pop()
    return texts


def describe(name: str, board: str, language: str) -> dict[str, object]:
    base, _, variant = name.rstrip(")").partition("(")
    names = (c_char_p * 5)(b"evdev", b"pc105", base.encode(), variant.encode(), b"")
    keymap = xkb("keymap_new_from_names", CONTEXT, names, 0)
    keys = {slot.position: levels(keymap, slot.position) for slot in slots(board)}
    letters = string.ascii_lowercase + ACCENTED_LETTERS.get(language, "")
    if name == "ch":
        letters = letters.replace("ß", "")  # Swiss spelling has none.
    return {
        "title": xkb("keymap_layout_get_name", keymap, 0).decode(),
        "board": board,
        "language": language,
        "letters": RUSSIAN_LETTERS if language == "ru" else letters,
        "keys": {position: texts for position, texts in keys.items() if texts},
    }


def compositions(table: int, dead_key: int) -> dict[str, str]:
    """What a dead key makes of each Latin letter and of space."""
    results = {}
    for base in " " + string.ascii_letters:
        state = xkb("compose_state_new", table, 0)
        xkb("compose_state_feed", state, dead_key)
        xkb("compose_state_feed", state, ord(base))
        text = ctypes.create_string_buffer(16)
        xkb("compose_state_get_utf8", state, text, len(text))
        if xkb("compose_state_get_status", state) == COMPOSED and len(text.value.decode()) == 1:
            results[base] = text.value.decode()
    return results


def one_entry_a_line(entries: dict[str, Any]) -> str:
    lines = (f'"{name}": {json.dumps(entry, ensure_ascii=False)}' for name, entry in entries.items())
    return "{\n" + ",\n".join(lines) + "\n}"


def main() -> None:
    table = xkb("compose_table_new_from_locale", CONTEXT, b"en_US.UTF-8", 0)
    dead_keys = one_entry_a_line({mark: compositions(table, key) for key, mark in ACCENTS.items()})
    layouts = one_entry_a_line({name: describe(name, *about) for name, about in LAYOUTS.items()})
    text = f'{{"layouts": {layouts}, "dead_keys": {dead_keys}}}\n'
    (RESOURCES / "layouts" / "layouts.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
