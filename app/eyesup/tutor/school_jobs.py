"""The school's work that waits on a disk or a network, for a command or for a job of the window."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from eyesup.errors import UserError
from eyesup.exchange.bulletin import class_file
from eyesup.exchange.link import Link, read_link, write_link
from eyesup.exchange.sync import Round, exchange, open_carrier
from eyesup.exchange.work import hand_in_file
from eyesup.files.atomic import write_bytes
from eyesup.practice import log
from eyesup.records.classes import find_class
from eyesup.records.erasure import erase
from eyesup.records.store import Store, open_store
from eyesup.tutor.jobs import Progress

if TYPE_CHECKING:
    from eyesup.exchange.importing import Imported

T = TypeVar("T")


def with_store(work: Callable[..., T], *arguments: Any, **options: Any) -> Callable[[object], T]:
    """A job that calls `work(store, ...)` in its own process."""
    return partial(_with_store, work, arguments, options)


def _with_store(work: Callable[..., T], arguments: tuple[Any, ...], options: dict[str, Any], _: object) -> T:
    with open_store() as store:
        return work(store, *arguments, **options)


def importing(
    paths: Sequence[Path], learner: str | None, class_name: str | None, *, preview: bool
) -> Callable[[Progress], "Imported"]:
    return partial(_import, paths, learner, class_name, preview)


def _import(
    paths: Sequence[Path], learner: str | None, class_name: str | None, preview: bool, progress: Progress
) -> "Imported":
    from eyesup.exchange.importing import import_files

    with open_store() as store:
        return import_files(store, paths, learner, class_name, preview=preview, progress=progress)


def write_log(store: Store, learner_id: str, path: Path) -> None:
    write_bytes(path, b"".join(log.encode(attempt) + b"\n" for attempt in store.attempts.logs(learner_id)))


def write_hand_in(store: Store, learner: str | None, path: Path) -> None:
    """The work of this learner, or else of everyone who has practised here."""
    learners = [store.learners.require(learner)] if learner else store.learners.all(archived=True)
    write_bytes(path, hand_in_file(store, learners))


def write_class_file(store: Store, class_name: str, path: Path) -> None:
    write_bytes(path, class_file(store, find_class(store, class_name).id))


def synchronise(store: Store, seated_id: str | None = None) -> Round:
    from eyesup.tutor.school_places import carry_places

    with closing(open_carrier(read_link())) as carrier:
        done = exchange(store, carrier)
        done.place_arrived = carry_places(store, carrier, seated_id)
    return done


def erase_everywhere(store: Store, learner_id: str) -> list[str]:
    """Returns what the erasure has not reached yet."""
    missed = erase(store, [learner_id])
    try:
        if read_link().address:
            synchronise(store)
    except UserError as error:
        missed.append(f"The erasure goes out with the next exchange, as this one failed: {error}")
    return missed


def connect(store: Store, link: Link, password: str = "") -> None:
    """Try the folder or server, and only then make it this account's."""
    if link.server:
        from eyesup.exchange.connection import keep_password
        from eyesup.exchange.server import Server

        with closing(Server(link, password)) as server:
            server.bulletins()
        if password:
            keep_password(link, password)
    elif link.folder and not Path(link.folder).is_dir():
        raise UserError(f"{link.folder}: is not a folder, nor an address like postgresql://HOST/eyesup")
    write_link(link)
