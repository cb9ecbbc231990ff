"""Reads the address that phyphox shows."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from eyesup.errors import UserError

EXAMPLE = "192.168.1.23:8080"


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """With or without `http://`. An iPhone shows no port, and then uses 80."""
    text = text.strip()
    try:
        url = urlsplit(text if "://" in text else f"http://{text}")
        host, port = url.hostname or "", 80 if url.port is None else url.port
        host.encode("idna")  # as the socket will
    except ValueError:
        pass
    else:
        if url.scheme == "http" and port and re.fullmatch(r"[\w.:%-]+", host, re.ASCII) and "@" not in text:
            return Address(host, port)
    raise UserError(f"“{text[:60]}” is not an address. Enter it as phyphox shows it, such as {EXAMPLE}.")
