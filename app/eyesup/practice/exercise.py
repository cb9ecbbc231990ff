"""What a lesson hands to the window: a text, and the rules for typing it."""

from dataclasses import dataclass

from eyesup.practice.log import Penalty


@dataclass(frozen=True, slots=True)
class Exercise:
    text: str  # a line feed is typed with Enter; the indentation after it is not typed
    kind: str
    title: str
    note: str = ""  # one line under the title
    one_at_a_time: bool = False  # shows a single letter, and waits for it
    seconds: int | None = None  # ends when the time is up, so the text should outlast it
    unlit: frozenset[str] = frozenset()  # learnt keys, which the keyboard lights only after a miss
    watched: frozenset[str] = frozenset()  # a look for these keys brings no cue and no penalty
    hinted: frozenset[str] = frozenset()  # a look for these brings the cue but no penalty
    hide_keyboard: bool = False
    kana: str = ""  # what is read; `text` is then one spelling of it, word for word, and any other will do
    penalty: Penalty | None = None  # overrides the learner's setting
    assignment: str | None = None
    test: bool = False  # each start is a try, so there is no free restart
