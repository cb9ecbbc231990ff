"""A class folder on a shared drive: whole files only, each with one writer or safe to lose."""

import os
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec

from eyesup.errors import UserError
from eyesup.exchange.bulletin import Bulletin
from eyesup.exchange.carrier import PLACE_LIMIT
from eyesup.exchange.work import WORK_LIMIT, Label, Work
from eyesup.files.atomic import write_bytes
from eyesup.files.text import MB, read_bytes
from eyesup.records.erasure import KEY_DIGITS

BULLETIN_LIMIT = 50 * MB
WORK_NAME = re.compile(r"([0-9a-f-]{36})\.([0-9a-f]{32}(?:-[0-9]{1,6})?)\.json")


class ClassFolder:
    """outbox/AUTHOR.json, inbox/COMPUTER/LEARNER.KEY.json and places/LEARNER.json."""

    def __init__(self, root: Path, computer: str) -> None:
        self.problems: list[str] = []
        self._root, self._inbox = root, root / "inbox" / computer
        self._found: dict[Label, list[Path]] | None = None
        with self._reaching():
            root.stat()  # it is never made here: a missing one is a drive that is not connected

    def publish(self, bulletin: Bulletin) -> None:
        path, body = self._root / "outbox" / f"{bulletin.author}.json", msgspec.json.encode(bulletin)
        gone = set(bulletin.erased)
        with self._reaching():
            for name in ("outbox", "inbox", "places"):
                (self._root / name).mkdir(exist_ok=True)
            if not path.exists() or read_bytes(path, BULLETIN_LIMIT) != body:
                write_bytes(path, body)
            doomed = [path for path in (self._root / "places").iterdir() if path.stem in gone]
            for label, paths in self._inboxes().items():
                if label.learner in gone or label.key[:KEY_DIGITS] in gone:
                    doomed += paths
            for path in doomed:
                path.unlink(missing_ok=True)

    def offered(self, learner_ids: Collection[str]) -> list[Label]:
        return [label for label in self._inboxes() if label.learner in learner_ids]

    def fetch(self, labels: Sequence[Label]) -> Iterator[Work]:
        for label in labels:
            for path in self._inboxes()[label]:
                if (body := self._read(path, WORK_LIMIT)) is not None:
                    yield Work(label, body)

    def bulletins(self) -> list[Bulletin]:
        found = []
        with self._reaching():
            paths = sorted((self._root / "outbox").glob("[!.]*.json"))
        for path in paths:
            try:
                if body := self._read(path, BULLETIN_LIMIT):
                    found.append(msgspec.json.decode(body, type=Bulletin))
            except (msgspec.DecodeError, ValueError, RecursionError) as error:
                self.problems.append(f"{path}: is not a class file: {error}")
        return found

    def lacking(self, labels: Collection[Label]) -> list[Label]:
        with self._reaching():
            self._inbox.mkdir(exist_ok=True)
            held = {label for label, _ in _work_in(self._inbox)}
        return [label for label in labels if label not in held]

    def send(self, work: Sequence[Work]) -> None:
        for label, body in work:
            write_bytes(self._inbox / f"{label.learner}.{label.key}.json", body)

    def place(self, learner_id: str) -> bytes | None:
        path = self._root / "places" / f"{learner_id}.json"
        with self._reaching():
            return self._read(path, PLACE_LIMIT) if path.exists() else None

    def leave_place(self, learner_id: str, place: bytes) -> None:
        write_bytes(self._root / "places" / f"{learner_id}.json", place)

    def close(self) -> None:
        self._found = None

    def _inboxes(self) -> dict[Label, list[Path]]:
        if self._found is None:
            self._found = {}
            with self._reaching():
                # Pupils write here, so a link might lead anywhere.
                inboxes = [e for e in os.scandir(self._root / "inbox") if e.is_dir(follow_symlinks=False)]
            for inbox in inboxes:
                try:
                    for label, path in _work_in(Path(inbox)):
                        self._found.setdefault(label, []).append(path)
                except OSError as error:
                    self.problems.append(f"{inbox.path}: cannot be read: {error.strerror}")
        return self._found

    def _read(self, path: Path, limit: int) -> bytes | None:
        try:
            if path.is_symlink() or not path.is_file():
                raise UserError(f"{path}: is not a plain file")
            return read_bytes(path, limit)
        except UserError as error:
            self.problems.append(str(error))
            return None

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            place = error.filename or self._root
            raise UserError(f"{place}: the class folder cannot be used: {error.strerror}") from error


def _work_in(inbox: Path) -> Iterator[tuple[Label, Path]]:
    for path in inbox.iterdir():
        if match := WORK_NAME.fullmatch(path.name):
            yield Label(match[1], match[2]), path
