"""What a class folder and a school server have in common."""

from collections.abc import Collection, Iterable, Sequence
from typing import Protocol

from eyesup.exchange.bulletin import Bulletin
from eyesup.exchange.work import Label, Work

PLACE_LIMIT = 200_000  # bytes; the server has the same limit


class Carrier(Protocol):
    """Every call can be repeated safely, and raises UserError when the carrier is out of reach."""

    problems: list[str]  # files that it had to pass over

    def publish(self, bulletin: Bulletin) -> None:
        """Replace this author's bulletin, and delete what it says is erased."""

    def offered(self, learner_ids: Collection[str]) -> list[Label]: ...

    def fetch(self, labels: Sequence[Label]) -> Iterable[Work]: ...

    def bulletins(self) -> list[Bulletin]: ...

    def lacking(self, labels: Collection[Label]) -> list[Label]: ...

    def send(self, work: Sequence[Work]) -> None: ...

    def place(self, learner_id: str) -> bytes | None: ...

    def leave_place(self, learner_id: str, place: bytes) -> None: ...

    def close(self) -> None: ...
