"""One round of exchange. It keeps no note of what was sent: each side asks what the other lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from eyesup.errors import UserError
from eyesup.exchange.bulletin import take_bulletin, write_bulletin
from eyesup.exchange.carrier import Carrier
from eyesup.exchange.folder import ClassFolder
from eyesup.exchange.link import Link, computer_name
from eyesup.exchange.work import WORK_LIMIT, Receiver, labels, pack
from eyesup.records import classes
from eyesup.records.erasure import erase
from eyesup.records.store import Store

BATCH = 100  # attempts to a transaction, which keeps the window's own saves from waiting

T = TypeVar("T")


@dataclass(slots=True)
class Round:
    sent: int = 0
    received: int = 0
    classes_arrived: bool = False
    place_arrived: bool = False  # for the pupil who sits here
    problems: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"attempts sent: {self.sent:,}; received: {self.received:,}"


def open_carrier(link: Link) -> Carrier:
    if link.folder:
        return ClassFolder(Path(link.folder), computer_name())
    if link.server:
        from eyesup.exchange.server import Server

        return Server(link)
    raise UserError("no class folder or server is set; name one with `eyesup connect`")


def exchange(store: Store, carrier: Carrier) -> Round:
    """A computer with classes of its own is an instructor's; any other is a pupil's, and stays one."""
    done = Round()
    teaches = bool(classes.all_classes(store, archived=True))
    if not teaches or classes.rostered(store, own=False):
        for bulletin in carrier.bulletins():
            done.classes_arrived = True
            done.problems += erase(store, take_bulletin(store, bulletin))
        _send(store, carrier, done)
    if teaches:
        carrier.publish(write_bulletin(store))
        _collect(store, carrier, done)
    done.problems += carrier.problems
    return done


def _send(store: Store, carrier: Carrier, done: Round) -> None:
    held = labels(store, classes.rostered(store, own=False))
    for batch in _batches(carrier.lacking(held) if held else []):
        packed = [work for label in batch if (work := pack(store, label, held[label]))]
        fitting = [work for work in packed if len(work.body) <= WORK_LIMIT]
        if len(fitting) < len(packed):
            done.problems.append("An attempt is too long to send; it can go in a hand-in file.")
        carrier.send(fitting)
        done.sent += len(fitting)


def _collect(store: Store, carrier: Carrier, done: Round) -> None:
    receiver = Receiver(store)
    for batch in _batches(receiver.wanted(carrier.offered(receiver.owners))):
        fetched = list(carrier.fetch(batch))
        with store.transaction():
            for work in fetched:
                try:
                    done.received += receiver.take(work)
                except ValueError as error:
                    done.problems.append(f"{'.'.join(work.label)}: is not an attempt: {error}")


def _batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))
