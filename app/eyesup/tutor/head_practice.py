"""Head typing's guided practice: a few words, each of which teaches one thing."""

from eyesup.tutor.writing import Writing

STEPS = (
    ("to", "Write “{word}”. The line shows the way."),
    ("the", "Write “{word}”. Take your time: speed does not count."),
    ("hello", "Write “{word}”. A double letter needs nothing extra."),
    ("love", "Write “{word}”. If another word comes first, hold on the right one above."),
    ("writing", "Write “{word}”. Delete removes a wrong word, and Undo brings it back."),
)


class Practice:
    """It has a text of its own, so that the learner's writing is left alone."""

    def __init__(self) -> None:
        self.writing = Writing("", self._check)
        self.done = 0

    @property
    def step(self) -> tuple[str, str] | None:
        """The word to write and its advice, or None at the end."""
        return STEPS[self.done] if self.done < len(STEPS) else None

    def _check(self, text: str) -> None:
        if self.step and text.lower().split()[-1:] == [self.step[0]]:
            self.done += 1
