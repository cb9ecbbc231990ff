"""What goes up to an instructor: attempts, each under a key that is the same on every computer."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from eyesup.errors import UserError
from eyesup.practice import log
from eyesup.practice.log import Attempt, Name
from eyesup.records import classes
from eyesup.records.corrections import merges
from eyesup.records.erasure import KEY_DIGITS, attempt_key, erased
from eyesup.records.learners import Learner
from eyesup.records.store import Store

HAND_IN = "eyesup hand-in"
WORK_LIMIT = 2_000_000  # bytes of one attempt; the server has the same limit


class Label(NamedTuple):
    learner: str
    key: str  # the attempt's key, followed by the number of its disputes if it has any


class Work(NamedTuple):
    label: Label
    body: bytes  # one line of an attempt log


class Bundle(msgspec.Struct, frozen=True):
    learner: Name
    name: Name
    rostered: bool  # the id is one that an instructor sent
    attempts: list[Attempt]


class HandIn(msgspec.Struct, frozen=True, tag=HAND_IN, tag_field="format"):
    learners: list[Bundle]


def labels(store: Store, learner_ids: Iterable[str]) -> dict[Label, str]:
    """The label of each of their attempts, with the attempt's id."""
    query = (
        "SELECT id, (SELECT count(*) FROM disputes WHERE attempt = attempts.number) "
        "FROM attempts WHERE learner = ?"
    )
    return {
        Label(learner_id, attempt_key(attempt_id) + (f"-{disputes}" if disputes else "")): attempt_id
        for learner_id in learner_ids
        for attempt_id, disputes in store.db.execute(query, (learner_id,))
    }


def pack(store: Store, label: Label, attempt_id: str) -> Work | None:
    attempt = store.attempts.get(attempt_id)
    return Work(label, log.encode(replace(attempt, learner=None))) if attempt else None


def hand_in_file(store: Store, learners: Iterable[Learner]) -> bytes:
    sent = classes.rostered(store, own=False)
    bundles = (
        Bundle(one.id, one.name, one.id in sent, list(store.attempts.logs(one.id))) for one in learners
    )
    if not (filled := [bundle for bundle in bundles if bundle.attempts]):
        raise UserError("there is no practice to hand in yet")
    return msgspec.json.encode(HandIn(filled))


@dataclass(slots=True)
class Taken:
    new: int = 0
    known: int = 0
    strangers: list[str] = field(default_factory=list)


class Receiver:
    """Takes the work of the pupils of this computer's classes, and nothing else."""

    def __init__(self, store: Store) -> None:
        self._store, self._erased = store, erased(store)
        own = classes.rostered(store, own=True)
        self.owners = {found: found for found in own} | {a: b for a, b in merges(store).items() if b in own}

    def wanted(self, offered: Collection[Label]) -> list[Label]:
        held = dict(_version(label) for label in labels(self._store, set(self.owners.values())))
        return [
            label
            for label in offered
            for key, disputes in [_version(label)]
            if disputes > held.get(key, -1) and key not in self._erased
        ]

    def take(self, work: Work) -> bool:
        """Say whether it was new. Raises ValueError if it is not the attempt that its label names."""
        try:
            attempt = log.decode(work.body)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(error) from error
        if attempt_key(attempt.id or "") != work.label.key[:KEY_DIGITS]:
            raise ValueError("it does not match its key")
        return self._add(self.owners[work.label.learner], attempt)

    def take_hand_in(self, found: HandIn, source: str) -> Taken:
        taken = Taken()
        pupils = [one for one in self._store.learners.all() if one.id in self.owners]
        counts, named = (
            Counter(one.name.casefold() for one in pupils),
            {one.name.casefold(): one.id for one in pupils},
        )
        for bundle in found.learners:
            owner, name = self.owners.get(bundle.learner), bundle.name.casefold()
            # A profile made at home has an id of its own, so its name has to do.
            if not (owner or bundle.rostered or bundle.learner in self._erased) and counts[name] == 1:
                owner = named[name]
            if not owner:
                taken.strangers.append(bundle.name)
                continue
            for count, attempt in enumerate(bundle.attempts, 1):
                try:
                    new = self._add(owner, attempt)
                except ValueError as error:
                    raise UserError(f"{source}, attempt {count} of {bundle.name}: {error}") from error
                taken.new, taken.known = taken.new + new, taken.known + (not new)
        return taken

    def _add(self, learner_id: str, attempt: Attempt) -> bool:
        log.check(attempt)
        return attempt_key(attempt.id or "") not in self._erased and self._store.attempts.add(
            learner_id, attempt
        )


def _version(label: Label) -> tuple[str, int]:
    key, _, disputes = label.key.partition("-")
    return key, int(disputes or 0)
