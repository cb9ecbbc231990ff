"""The settings file that names a class folder or a school server."""

import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from eyesup.errors import UserError
from eyesup.files.atomic import write_bytes
from eyesup.files.folders import home
from eyesup.files.text import MB, read_text

FILE_NAME = "eyesup-school.ini"


class Link(NamedTuple):
    folder: str = ""
    server: str = ""
    user: str = ""  # on the server; by default it follows from the computer's name
    certificate: str = ""  # of the authority that signed the server's

    @classmethod
    def to(cls, address: str, user: str = "", certificate: Path | None = None) -> "Link":
        if address.startswith(("postgresql://", "postgres://")):
            return cls("", address, user, str(certificate.absolute()) if certificate else "")
        return cls(str(Path(address).absolute()))

    @property
    def address(self) -> str:
        return self.folder or self.server


def computer_name() -> str:
    import platform

    return plain_name(os.environ.get("EYESUP_COMPUTER") or platform.node().partition(".")[0])


def plain_name(name: str) -> str:
    """As a folder or a database role may be called."""
    return re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")[:50] or "computer"


def link_file() -> Path | None:
    """This account's own file, or else the one beside the program."""
    program = Path(sys.executable if getattr(sys, "frozen", False) else sys.argv[0]).absolute()
    folders = [home(), program.parent]
    if Path(sys.prefix).name == ".venv":  # started by `run`, which lies beside that folder
        folders.append(Path(sys.prefix).parent)
    return next((folder / FILE_NAME for folder in folders if (folder / FILE_NAME).is_file()), None)


def read_link() -> Link:
    import configparser

    if not (path := link_file()):
        return Link()
    parser = configparser.ConfigParser(interpolation=None)
    try:
        parser.read_string(read_text(path, MB), str(path))
    except configparser.Error as error:
        raise UserError(f"{path}: {' '.join(error.message.split())}") from error
    values = {name: value.strip("\"'") for section in parser.values() for name, value in section.items()}
    if unknown := values.keys() - set(Link._fields):
        raise UserError(f"{path}: has no setting {min(unknown)!r}; there are {', '.join(Link._fields)}")
    for name in ("folder", "certificate"):
        if values.get(name):
            values[name] = str(path.parent / values[name])
    if values.get("folder") and values.get("server"):
        raise UserError(f"{path}: names both a folder and a server; keep one")
    return Link(**values)


def write_link(link: Link, path: Path | None = None) -> None:
    """By default for this account alone, where an empty link overrides the file beside the program."""
    lines = ["[school]", *(f"{name} = {value}" for name, value in link._asdict().items() if value)]
    write_bytes(path or home() / FILE_NAME, "".join(f"{line}\n" for line in lines).encode())
