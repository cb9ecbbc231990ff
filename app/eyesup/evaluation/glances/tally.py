"""Counts verdicts against labels, for one person and for many."""

from collections import Counter
from collections.abc import Iterable, Mapping

Tally = Counter[tuple[bool, bool | None]]  # how often each label met each verdict
Figures = dict[str, object]


def tally(labels: Iterable[bool | None], verdicts: Iterable[bool | None]) -> Tally:
    pairs = zip(labels, verdicts, strict=True)
    return Counter(
        (bool(label), None if said is None else bool(said)) for label, said in pairs if label is not None
    )


def accuracy(counts: Tally) -> float | None:
    """An unknown verdict counts as wrong."""
    return _share(counts[True, True] + counts[False, False], counts.total())


def figures(people: Mapping[str, Tally]) -> Figures:
    """The rates over all keys, the confusion matrix, and the person who fared worst."""
    counts: Tally = sum(people.values(), Counter())
    verdicts = {"looked": True, "did_not_look": False, "unknown": None}
    looks, honest = (
        {name: counts[label, said] for name, said in verdicts.items()} for label in (True, False)
    )
    worst = min(((accuracy(own) or 0.0, person) for person, own in people.items() if own), default=None)
    return {
        "keys": counts.total(),
        "accuracy": accuracy(counts),
        "caught": _share(looks["looked"], sum(looks.values())),
        "false_accusations": _share(honest["looked"], sum(honest.values())),
        "confusion": {"looks": looks, "honest": honest},
        "worst": worst and {"person": worst[1], "accuracy": worst[0]},
    }


def _share(count: int, total: int) -> float | None:
    return round(count / total, 4) if total else None
