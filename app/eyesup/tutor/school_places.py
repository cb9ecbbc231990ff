"""Carries a pupil's place in the course, goal and settings from one class computer to the next."""

from collections.abc import Callable
from typing import Any, ClassVar

import msgspec

from eyesup.exchange.carrier import PLACE_LIMIT, Carrier
from eyesup.lessons.place import Place, merged
from eyesup.records import classes
from eyesup.records.documents import Document
from eyesup.records.settings import Settings
from eyesup.records.store import Store
from eyesup.reports.goal import Goal
from eyesup.tutor.school_tasks import Tries, all_tries, tries_of

# What travels, and how two copies become one. Without a rule, the copy that has changed wins.
MERGES: dict[type[Document], Callable[[Any, Any], Document] | None] = {
    Place: merged,
    Tries: all_tries,
    Settings: None,
    Goal: None,
}
KINDS = {kind.name: kind for kind in MERGES}

Luggage = dict[str, Document]  # by "name:part"


class Carried(Document, frozen=True):
    """The pupil's place as this computer last exchanged it."""

    name: ClassVar[str] = "carried"

    place: str = "{}"


def carry_places(store: Store, carrier: Carrier, seated_id: str | None) -> bool:
    """Exchange the seated pupil's place and any that has changed here. Says whether theirs has changed."""
    arrived = False
    for learner_id in classes.rostered(store, own=True) | classes.rostered(store, own=False):
        if (learner_id == seated_id or _has_changed(store, learner_id)) and classes.classes_of(
            store, learner_id
        ):
            arrived |= _carry(store, carrier, learner_id) and learner_id == seated_id
    return arrived


def _has_changed(store: Store, learner_id: str) -> bool:
    has_sat_here = store.db.execute(
        "SELECT 1 FROM documents WHERE ifnull(learner, '') = ?", (learner_id,)
    ).fetchall()
    return bool(has_sat_here) and _packed(store, learner_id) != _last(store, learner_id)


def _carry(store: Store, carrier: Carrier, learner_id: str) -> bool:
    theirs = _unpacked(carrier.place(learner_id) or b"{}")
    with store.transaction():
        ours, last = _packed(store, learner_id), _last(store, learner_id)
        both = dict(ours)
        for key, document in theirs.items():
            if key in ours and (merge := MERGES[type(document)]):
                both[key] = merge(ours[key], document)
            elif key not in last or ours.get(key) == last[key]:
                both[key] = document
            if both.get(key) != ours.get(key):
                store.documents.write(learner_id, both[key], key.partition(":")[2])
    place = msgspec.json.encode(both)
    if both != theirs and len(place) <= PLACE_LIMIT:
        carrier.leave_place(learner_id, place)
    store.documents.write(learner_id, Carried(place.decode()))
    return both != ours


def _packed(store: Store, learner_id: str) -> Luggage:
    found: Luggage = {
        f"{kind.name}:{part}": store.documents.read(learner_id, kind, part)
        for kind in MERGES
        for part in store.documents.parts(learner_id, kind)
    }
    return found | {f"{Tries.name}:": tries_of(store, learner_id)}


def _last(store: Store, learner_id: str) -> Luggage:
    return _unpacked(store.documents.read(learner_id, Carried).place.encode())


def _unpacked(place: bytes) -> Luggage:
    """Any pupil's computer may have written it, so one that is not sound counts as none."""
    try:
        return {
            key: msgspec.json.decode(body, type=KINDS[name])
            for key, body in msgspec.json.decode(place, type=dict[str, msgspec.Raw]).items()
            if (name := key.partition(":")[0]) in KINDS
        }
    except (msgspec.DecodeError, ValueError, RecursionError):
        return {}
