"""Sums a learner's strokes by key, finger or pair, a million at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from eyesup.practice.skill import QUICKEST_MS, SLOWEST_MS
from eyesup.practice.strokes import PACKED, PACKED_DTYPE
from eyesup.reports.tally import Tally

Strokes = NDArray[np.void]  # of practice.strokes.PACKED_DTYPE, oldest first
Indexes = NDArray[np.intp]

CHARACTER_BITS = 21


@dataclass(frozen=True)
class Groups:
    """Strokes sorted into named groups: stroke `i` belongs to `names[member[i]]`."""

    strokes: Strokes
    member: Indexes
    names: list[str]

    def tallies(self, chosen: Indexes | None = None) -> dict[str, Tally]:
        """Each group's totals, over all strokes or the chosen ones."""
        strokes, member = self.strokes, self.member
        if chosen is not None:
            strokes, member = strokes.take(chosen), member.take(chosen)
        times, count = strokes["time_ms"], len(self.names)
        # One pass counts every combination of verdict (unknown, did not look, looked), miss and timing.
        cell = (strokes["looked"] + 1) * 4 + strokes["missed"] * np.int8(2) + (times > 0)
        cells = np.bincount(member * 12 + cell, minlength=count * 12).reshape(count, 3, 2, 2)
        columns = (
            cells.sum(axis=(1, 2, 3)),
            cells[:, :, 1].sum(axis=(1, 2)),
            cells[..., 1].sum(axis=(1, 2)),
            np.bincount(member, _log_ms().take(times), count),
            cells[:, 1:].sum(axis=(1, 2, 3)),
            cells[:, 2].sum(axis=(1, 2)),
            cells[:, 1, 1].sum(axis=1),
        )
        return dict(zip(self.names, map(Tally, *(column.tolist() for column in columns)), strict=True))

    def latest(self, most: int | Indexes) -> Indexes:
        """The indexes of each group's latest strokes, at most `most` of them."""
        return _spans(self._order, self.sizes.cumsum(), np.minimum(self.sizes, most))

    def earliest(self, count: Indexes) -> Indexes:
        return _spans(self._order, self.sizes.cumsum() - self.sizes + count, count)

    def medians_ms(self) -> dict[str, int]:
        times = self.strokes["time_ms"]
        ordered = np.sort((self.member << 16 | times)[times > 0])
        edges = np.searchsorted(ordered, np.arange(len(self.names) + 1) << 16).tolist()
        return {
            name: int((ordered[(start + end - 1) // 2] & 0xFFFF) + (ordered[(start + end) // 2] & 0xFFFF))
            // 2
            for name, start, end in zip(self.names, edges, edges[1:], strict=False)
            if end > start
        }

    def commonest_slips(self) -> dict[str, str]:
        """For each group, the character most often typed instead."""
        slips = np.flatnonzero(self.strokes["instead"])
        codes = self.member[slips] << CHARACTER_BITS | self.strokes["instead"][slips]
        found, counts = np.unique(codes, return_counts=True)
        rising = found[np.argsort(counts, kind="stable")].tolist()
        return {self.names[group]: chr(typed) for group, typed in map(_split, rising)}

    @cached_property
    def sizes(self) -> Indexes:
        return np.bincount(self.member, minlength=len(self.names))

    @cached_property
    def _order(self) -> Indexes:
        # A narrow type lets numpy use a radix sort.
        return np.argsort(self.member.astype(np.min_scalar_type(len(self.names))), kind="stable")

    def merged(self, wider: dict[str, str]) -> "Groups":
        """Join groups into the wider ones that `wider` names, in its order. Other groups are left out."""
        names = list(dict.fromkeys(wider.values()))
        table = np.array([names.index(wider[name]) if name in wider else -1 for name in self.names], np.intp)
        member = table.take(self.member)
        return Groups(self.strokes.compress(member >= 0), member[member >= 0], names)


def joined(packed: Sequence[bytes], timed: Sequence[bool]) -> Strokes:
    """The strokes of many attempts, without the times of those that are not `timed`."""
    strokes = np.frombuffer(bytearray().join(packed), PACKED_DTYPE)
    if not all(timed):
        strokes["time_ms"] *= np.repeat(timed, _lengths(packed))
    return strokes


def runs(
    strokes: Strokes, packed: Sequence[bytes], key: str, size: int, most: int
) -> list[tuple[int, Tally]]:
    """A key's tries in equal runs of at least this size, each with the index of the attempt that ends it."""
    places = np.flatnonzero(strokes["key"] == ord(key))
    if not len(places):
        return []
    count = min(max(len(places) // size, 1), most)
    member = np.arange(len(places)) * count // len(places)
    found = Groups(strokes.take(places), member, [str(run) for run in range(count)])
    closing = np.searchsorted(np.cumsum(_lengths(packed)), places[found.sizes.cumsum() - 1], side="right")
    return list(zip(closing.tolist(), found.tallies().values(), strict=True))


def by_key(strokes: Strokes) -> Groups:
    keys = strokes["key"].astype(np.intp)
    present = np.bincount(keys) > 0
    return Groups(strokes, (present.cumsum() - 1).take(keys), [*map(chr, np.flatnonzero(present).tolist())])


def by_pair(strokes: Strokes) -> Groups:
    strokes = strokes.compress(strokes["previous"] > 0)
    codes = strokes["previous"].astype(np.intp) << CHARACTER_BITS | strokes["key"]
    found, member = np.unique(codes, return_inverse=True)
    return Groups(
        strokes, member, [chr(first) + chr(second) for first, second in map(_split, found.tolist())]
    )


def _lengths(packed: Sequence[bytes]) -> list[int]:
    return [len(part) // PACKED.size for part in packed]


def _split(code: int) -> tuple[int, int]:
    return divmod(code, 1 << CHARACTER_BITS)


def _spans(order: Indexes, ends: Indexes, lengths: Indexes) -> Indexes:
    """The items of `order` in each span of the given length that stops at the given end."""
    places: Indexes = np.arange(lengths.sum()) + np.repeat(ends - lengths.cumsum(), lengths)
    return order.take(places)


@cache
def _log_ms() -> NDArray[np.float64]:
    table = np.log(np.clip(np.arange(1 << 16), QUICKEST_MS, SLOWEST_MS))
    table[0] = 0
    return table
