"""Follows typed text along its target, so that one skipped or extra letter is one error."""

from collections.abc import Iterator, Sequence

SETTLED_RUN = 4  # this many right characters in a row end all doubt about the place
LONGEST_DOUBT = 12  # bounds the work for a key, however wild the typing
DRIFTS = (0, 1, -1, 2, -2, 3, -3)  # how far ahead of the typing the place may be; ties go to the first


class Alignment:
    def __init__(self, target: Sequence[str]) -> None:
        self.target = target
        self.typed: list[str] = []
        self._reach = [0]  # for each length of the typed text, the place in the target
        self._sure = [0]  # and the last length at which that place was beyond doubt

    @property
    def place(self) -> int:
        """The index of the target character that is due."""
        return self._reach[-1]

    @property
    def sure_length(self) -> int:
        """How much of the typed text is aligned for good, unless it is erased."""
        return self._sure[-1]

    def place_after(self, length: int) -> int:
        return self._reach[length]

    def push(self, character: str) -> None:
        typed, target, place, sure = self.typed, self.target, self._reach[-1], self._sure[-1]
        typed.append(character)
        if sure == len(typed) - 1 and place < len(target) and target[place] == character:
            self._reach.append(place + 1)
            self._sure.append(len(typed))
            return
        from rapidfuzz.distance import OSA  # the window loads it after its first paint

        tail, start = typed[sure:], self._reach[sure]
        ends = (min(max(start + len(tail) + drift, start), len(target)) for drift in DRIFTS)
        place = min(ends, key=lambda end: OSA.distance(tail, target[start:end]))
        settled = typed[-SETTLED_RUN:] == list(target[max(place - SETTLED_RUN, 0) : place])
        self._reach.append(place)
        self._sure.append(len(typed) if settled or len(tail) >= LONGEST_DOUBT else sure)

    def pop(self, count: int) -> None:
        length = max(len(self.typed) - count, 0)
        del self.typed[length:], self._reach[length + 1 :], self._sure[length + 1 :]

    def pairs(self, since: int) -> Iterator[tuple[int, int | None, bool]]:
        """(target index, typed index or None if skipped, whether right), from a sure typed length on.

        An extra character is laid at the door of the target character that was due.
        """
        from rapidfuzz.distance import Levenshtein

        start, tail = self._reach[since], self.typed[since:]
        due = list(self.target[start : self.place])
        skipped = ""
        for tag, first, last, low, _ in Levenshtein.opcodes(due, tail, score_hint=8).as_list():
            if tag == "delete":
                skipped = due[last - 1]
                yield from ((start + index, None, False) for index in range(first, last))
            elif tag != "insert":
                right, shift = tag == "equal", since + low - first
                yield from ((start + index, index + shift, right) for index in range(first, last))
            elif first and tail[low] == skipped and skipped in due[max(first - 2, 0) : first]:
                yield start + first - 1, since + low, False  # two letters swapped
            elif start + first < len(self.target):
                yield start + first, since + low, False
