"""The pages of the board: what can be chosen by head at each moment, and what choosing it does."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from eyesup.recognition.head.clusters import CLUSTERS, KEYS, SPACE
from eyesup.tutor.head_board import COLUMNS, ROWS, Box, Kind, Target, cell, in_keys
from eyesup.tutor.head_settings import MOUSE, SIZES, Phrases, Size
from eyesup.tutor.head_words import Capitals
from eyesup.tutor.sensors import kind_of
from eyesup.tutor.writing import CLOSING_MARKS, Writing

if TYPE_CHECKING:
    from eyesup.tutor.head import HeadTyping

SYMBOLS = ".,?!'-:;\"@1234567890()/&%+=£$€#*_"
ENDING_DWELLS = 0.5  # the space bar is aimed at on purpose; this only outlasts a jerk
GRAVE_DWELLS = 1.5  # for waking, and for what removes much
LAST_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*\s*\Z")
LONGEST_PHRASE = 200
GRIDS = ((2, 1), (3, 1), (2, 2), (3, 2), (4, 2), (3, 3), (4, 3), (6, 4))  # columns and rows, roomiest first


class Page(NamedTuple):
    hint: str
    targets: Sequence[Target]


Maker = Callable[["HeadTyping"], Page]


def resting(head: "HeadTyping") -> Page:
    """Waking takes two dwells in opposite corners, which looking around does not make by chance."""
    wake = Target("Wake", head.stir, box=cell(0, 4, 2), dwells=GRAVE_DWELLS)
    return Page("Hold on Wake to go on.", [wake])


def stirring(head: "HeadTyping") -> Page:
    confirm = Target("Yes, wake", partial(head.open, keyboard), box=cell(8, 0, 2))
    return Page("Now hold on the opposite corner, or do nothing to go on resting.", [confirm])


def keyboard(head: "HeadTyping") -> Page:
    words = head.composer
    if words.trail:
        cancel = Target("Cancel this word", words.settle, box=cell(0, 0, COLUMNS))
        end = Target("End the word", words.end_word, Kind.SPACE, cell(0, 4, COLUMNS), dwells=ENDING_DWELLS)
        return Page("Sweep over the letters, then down to end the word.", [cancel, *_clusters(None), end])

    def take(cluster: str, box: Box) -> None:
        if head.settings.sweeps and not words.clusters and head.pointer and box.holds(head.pointer):
            words.begin_sweep(cluster, in_keys(head.pointer))
        else:
            words.add_cluster(cluster)

    if words.clusters and not words.candidates:
        hint = "No word fits these clusters. Delete the last one, or choose Spell."
    elif words.written:
        hint = "Go on to the next word, or hold on another candidate to correct this one."
    elif head.settings.sweeps and not words.clusters:
        hint = "Hold on the first letter to start a word."
    else:
        hint = "Hold on each letter's cluster in turn, then on the space bar or a candidate."
    return Page(hint, [*_candidates(head), *_clusters(take), *_keys(head)])


def spelling(head: "HeadTyping", cluster: str = "") -> Page:
    def add(letter: str) -> None:
        head.composer.add_letter(letter)
        head.open(spelling)

    letters = [Target(letter, partial(add, letter), Kind.CANDIDATE) for letter in CLUSTERS.get(cluster, "")]
    bar = _bar(letters, head.settings.size.slots) if cluster else _candidates(head)
    clusters = _clusters(lambda chosen, _: head.open(partial(spelling, cluster=chosen)))
    hint = "Now hold on the letter above." if cluster else "Hold on a letter's cluster. Space ends the word."
    return Page(hint, bar + clusters + _keys(head))


def symbols(head: "HeadTyping") -> Page:
    def add(symbol: str) -> None:
        head.composer.edit(lambda writing: writing.add(symbol))
        if symbol == "\n" or (symbol in CLOSING_MARKS and head.composer.writing.text.endswith(" ")):
            head.open(keyboard)

    marks = [Target(symbol, partial(add, symbol), Kind.TEXT) for symbol in SYMBOLS]
    marks[4:4] = [
        Target("New line", partial(add, "\n")),
        Target("Backspace", partial(head.composer.edit, Writing.delete_character)),
    ]
    return _choices(head, "Hold on a mark or a digit.", marks, keyboard)


def menu(head: "HeadTyping") -> Page:
    def then_write(act: Callable[[], object]) -> Callable[[], None]:
        def both() -> None:
            head.open(spelling if head.composer.spelt else keyboard)
            act()

        return both

    placed = _places(head.settings.size)
    targets = [
        replace(target, act=then_write(target.act))
        for name, target in _commands(head).items()
        if name not in placed and target.act
    ]
    commands: dict[str, Callable[[], object]] = {
        "Recentre": head.recentre,
        "Copy": then_write(head.copy),
        "Speak": then_write(head.speak),
        "Save": then_write(head.save),
        "Phrases": partial(head.open, phrases),
        "Read back": partial(head.open, _reading),
        "Clear the text": partial(head.open, _clearing),
        "Stop practice" if head.practice else "Practice": then_write(head.toggle_practice),
        "Settings": partial(head.open, settings),
    }
    if head.settings.source == MOUSE:
        del commands["Recentre"]
    targets += [Target(*command) for command in commands.items()]
    return _choices(head, "Hold on a command.", targets, keyboard)


def _reading(head: "HeadTyping") -> Page:
    targets = [
        Target("Earlier", partial(head.scrolling.emit, -1)),
        Target("Later", partial(head.scrolling.emit, 1)),
    ]
    return _choices(head, "Move through a long text.", targets, menu)


def _clearing(head: "HeadTyping") -> Page:
    def clear() -> None:
        head.composer.edit(lambda writing: writing.change(""))
        head.open(keyboard)

    targets = [
        Target("Clear it all", clear, dwells=GRAVE_DWELLS),
        Target("Keep it", partial(head.open, keyboard)),
    ]
    return _choices(head, "Clear the whole text? Undo brings it back until Eyes Up closes.", targets, menu)


def phrases(head: "HeadTyping", removing: bool = False) -> Page:
    saved = head.desk.read(Phrases).phrases
    last = LAST_SENTENCE.search(head.composer.writing.text[-LONGEST_PHRASE:])
    sentence = last[0].strip() if last else ""

    def take(phrase: str) -> None:
        if removing:
            head.open(partial(_removal, phrase=phrase))
        else:
            head.composer.edit(lambda writing: writing.add_word(phrase))
            head.open(keyboard)

    targets = [Target(phrase, partial(take, phrase), Kind.TEXT) for phrase in saved]
    if removing:
        return _choices(head, "Hold on the phrase to remove.", targets, phrases)
    if sentence and sentence not in saved:
        targets.append(Target("Keep my last sentence", partial(head.desk.write, Phrases((*saved, sentence)))))
    if saved:
        targets.append(Target("Remove a phrase", partial(head.open, partial(phrases, removing=True))))
    return _choices(head, "Hold on a phrase to write it. Write a sentence to keep a new one.", targets, menu)


def _removal(head: "HeadTyping", phrase: str) -> Page:
    def remove() -> None:
        head.desk.write(Phrases(tuple(other for other in head.desk.read(Phrases).phrases if other != phrase)))
        head.open(phrases)

    targets = [Target(phrase, None, Kind.TEXT), Target("Remove it for good", remove, dwells=GRAVE_DWELLS)]
    return _choices(head, "Remove this phrase?", targets, phrases)


def settings(head: "HeadTyping") -> Page:
    def option(title: str, field: str, values: Mapping[str, object]) -> Target:
        def page(head: "HeadTyping") -> Page:
            now = getattr(head.settings, field)
            targets = [
                Target(name, partial(head.change, **{field: value}), chosen=value == now)
                for name, value in values.items()
            ]
            return _choices(head, title, targets, settings)

        return Target(title, partial(head.open, page))

    for_sensors = [
        Target("Calibrate again", head.calibrate),
        option("Shake to recentre", "shake_recentres", {"On": True, "Off": False}),
    ]
    targets = [
        option("Way of writing", "sweeps", {"Sweep each word": True, "One cluster at a time": False}),
        option(
            "Dwell time", "dwell_s", {f"{time_s:g} s": time_s for time_s in (0.5, 0.7, 0.9, 1.2, 1.8, 2.5)}
        ),
        option("Smoothing", "smoothing_s", {"None": 0.0, "Light": 0.07, "Medium": 0.15, "Strong": 0.35}),
        option("Target size", "target_size", {"Normal": "normal", "Large": "large", "Largest": "largest"}),
        *([] if head.settings.source == MOUSE else for_sensors),
        Target("Point with", partial(head.open, _sources)),
        Target("Open here at start", partial(head.open, _opening)),
    ]
    return _choices(head, "Hold on a setting.", targets, menu)


def _opening(head: "HeadTyping") -> Page:
    opens_here, change = head.desk.settings.start_screen == "head", head.desk.change_settings
    targets = [
        Target("On", partial(change, start_screen="head"), chosen=opens_here),
        Target("Off", partial(change, start_screen="practice"), chosen=not opens_here, dwells=GRAVE_DWELLS),
    ]
    return _choices(
        head, "Open here at start? If not, this screen takes a click to reach.", targets, settings
    )


def _sources(head: "HeadTyping") -> Page:
    """A webcam or glasses that are already in use keep their address."""
    now = head.settings.source
    known = {kind_of(spec): spec for spec in (head.desk.sensor, now) if spec}
    specs = {"Webcam": known.get("camera", "camera"), "Glasses": known.get("tcp", "meme"), "Mouse": MOUSE}
    targets = [
        Target(name, partial(head.try_source, spec), chosen=spec == now) for name, spec in specs.items()
    ]
    return _choices(head, "Point with", targets, settings)


def _clusters(take: Callable[[str, Box], object] | None) -> list[Target]:
    boxes = {
        cluster: cell(KEYS[letters[0]][0], KEYS[letters[0]][1] + 1, len(letters))
        for cluster, letters in CLUSTERS.items()
        if cluster != SPACE
    }
    return [
        Target(CLUSTERS[cluster], take and partial(take, cluster, box), Kind.CLUSTER, box)
        for cluster, box in boxes.items()
    ]


def _commands(head: "HeadTyping") -> dict[str, Target]:
    words, is_spelling = head.composer, bool(head.composer.spelt) or head.maker not in (keyboard, menu)

    def end_word() -> None:
        words.end_word()
        head.open(keyboard)

    spell = partial(head.open, spelling, settle=True)
    return {
        "menu": Target("Menu", partial(head.open, menu)),
        "rest": Target("Rest", partial(head.open, resting)),
        "space": Target("Space", end_word, Kind.SPACE),
        "delete": Target("Delete", words.delete),
        "undo": Target("Undo", partial(words.edit, Writing.undo)),
        "shift": Target(words.capitals.value, words.shift, chosen=words.capitals is not Capitals.OFF),
        "spell": Target("Spell", end_word if is_spelling else spell, chosen=is_spelling),
        "symbols": Target(".?123", partial(head.open, symbols)),
    }


def _places(size: Size) -> dict[str, Box]:
    """Where the keyboard has room for commands. Only normal targets are as narrow as a key."""
    width = COLUMNS / len(size.commands)
    places = {"symbols": cell(8, 3, 2)}
    if size is SIZES["normal"]:
        places = {"shift": cell(0, 3, 1), "spell": cell(8, 3, 1), "symbols": cell(9, 3, 1)}
    return places | {
        name: cell(size.commands.index(name) * width, 4, size.commands.count(name) * width)
        for name in size.commands
    }


def _keys(head: "HeadTyping") -> list[Target]:
    commands = _commands(head)
    return [replace(commands[name], box=box) for name, box in _places(head.settings.size).items()]


def _candidates(head: "HeadTyping") -> list[Target]:
    words, slots = head.composer, head.settings.size.slots

    def choose(word: str) -> None:
        words.choose(word)
        head.open(keyboard)

    def offered(kind: Kind) -> list[Target]:
        return [
            Target(word, partial(choose, word), kind, chosen=word == words.written)
            for word in words.candidates
        ]

    back = head.maker
    targets = offered(Kind.CANDIDATE)
    if len(targets) > slots:
        rest = partial(_choices, hint="Hold on a word.", targets=offered(Kind.TEXT)[slots - 1 :], back=back)
        targets[slots - 1 :] = [Target("…", partial(head.open, rest), Kind.CANDIDATE)]
    return _bar(targets, slots)


def _bar(targets: Sequence[Target], slots: int) -> list[Target]:
    width = COLUMNS / slots
    return [replace(target, box=cell(slot * width, 0, width)) for slot, target in enumerate(targets)]


def _choices(head: "HeadTyping", hint: str, targets: Sequence[Target], back: Maker) -> Page:
    """As large as they fit, with Back and More always in the bottom corners."""
    size = head.settings.size
    grids = [grid for grid in GRIDS if grid[0] <= size.columns and grid[1] <= size.rows]
    columns, rows = next((grid for grid in grids if grid[0] * grid[1] >= len(targets)), grids[-1])
    sheets = max(-(-len(targets) // (columns * rows)), 1)
    shown = targets[head.sheet % sheets * columns * rows :][: columns * rows]
    width, height = COLUMNS / columns, (ROWS - 1) / rows
    placed = [
        replace(target, box=cell(number % columns * width, number // columns * height, width, height))
        for number, target in enumerate(shown)
    ]
    placed.append(Target("Back", partial(head.open, back), box=cell(0, 4, COLUMNS / 3)))
    if back is not keyboard:
        placed.append(Target("Keyboard", partial(head.open, keyboard), box=cell(COLUMNS / 3, 4, COLUMNS / 3)))
    if sheets > 1:
        placed.append(Target("More", head.next_sheet, box=cell(2 * COLUMNS / 3, 4, COLUMNS / 3)))
    return Page(hint, placed)
