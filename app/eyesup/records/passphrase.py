"""The instructor's passphrase, of which only a salted scrypt hash is kept."""

import os
import unicodedata
from typing import ClassVar

from msgspec.structs import replace

from eyesup.errors import UserError
from eyesup.records.documents import Document
from eyesup.records.store import Store

SHORTEST = 8
SALT_DIGITS = 32


class Passphrases(Document, frozen=True):
    name: ClassVar[str] = "passphrases"
    of_computer: ClassVar[bool] = True

    own: str = ""
    received: dict[str, str] = {}  # noqa: RUF012  # from each instructor whose classes sit here

    @property
    def hashes(self) -> list[str]:
        return [self.own] if self.own else [found for found in self.received.values() if found]

    def accept(self, passphrase: str) -> bool:
        return any(_hash(passphrase, found[:SALT_DIGITS]) == found for found in self.hashes)


def passphrases(store: Store) -> Passphrases:
    return store.documents.read(None, Passphrases)


def check_length(passphrase: str) -> None:
    if len(passphrase) < SHORTEST:
        raise UserError(f"a passphrase needs at least {SHORTEST} characters; three words do well")


def set_passphrase(store: Store, passphrase: str) -> None:
    check_length(passphrase)
    own = _hash(passphrase, os.urandom(SALT_DIGITS // 2).hex())
    store.documents.write(None, replace(passphrases(store), own=own))


def demand_passphrase(store: Store) -> None:
    """For a command: where a passphrase is set, EYESUP_PASSPHRASE must hold it."""
    known, given = passphrases(store), os.environ.get("EYESUP_PASSPHRASE")
    if known.hashes and not given:
        raise UserError("an instructor has set a passphrase on this computer; put it in EYESUP_PASSPHRASE")
    if known.hashes and given and not known.accept(given):
        raise UserError("EYESUP_PASSPHRASE is not the instructor's passphrase")


def _hash(passphrase: str, salt: str) -> str:
    import hashlib

    secret = unicodedata.normalize("NFC", passphrase).encode(errors="replace")
    return salt + hashlib.scrypt(secret, salt=salt.encode(), n=2**15, r=8, p=1, maxmem=2**26, dklen=32).hex()
