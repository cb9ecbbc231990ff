"""Which verdicts of an attempt count, and how they group into looks."""

from collections.abc import Iterator

from eyesup.practice.log import Attempt

PAUSE_MS = 30_000  # a longer gap is a pause even if no event marks it; hunting for a key takes far less
POINTS_A_LOOK = 5


def gaps_ms(attempt: Attempt) -> list[float | None]:
    """For each event, the practice time since the edit before; None for the first and after a pause."""
    gaps: list[float | None] = []
    last: float | None = None
    for event in attempt.events:
        gap = None if last is None or event.pause else event.t - last
        gaps.append(None if gap is None or gap > PAUSE_MS else gap)
        if event.text or event.delete:
            last = event.t
        elif event.pause:
            last = None
        else:
            gaps[-1] = None
    return gaps


def verdicts(attempt: Attempt, gaps: list[float | None]) -> list[bool | None]:
    """For each event, its verdict. Placing the hands, at the start or after a pause, is no look."""
    found = [
        None if gap is None and event.looked else event.looked
        for event, gap in zip(attempt.events, gaps, strict=True)
    ]
    for index in attempt.disputed:
        if index < len(found) and found[index]:
            found[index] = False
    return found


def looks(attempt: Attempt, found: list[bool | None]) -> Iterator[list[int]]:
    """The event indexes of each continuous look. An unknown verdict does not split a look in two."""
    run: list[int] = []
    for index, looked in enumerate(found):
        if run and (looked is False or attempt.events[index].pause):
            yield run
            run = []
        if looked:
            run.append(index)
    if run:
        yield run


def is_penalised(attempt: Attempt, look: list[int]) -> bool:
    """A look is excused by the key that it began on, since that is the key that was being sought."""
    return not attempt.events[look[0]].excused
