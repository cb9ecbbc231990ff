"""Connects to PostgreSQL: verified TLS unless the server is on this computer, and no password in a file."""

import ipaddress
import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from eyesup.errors import UserError
from eyesup.exchange.link import Link, computer_name

try:
    import keyring
    import keyring.errors
    import psycopg
    from psycopg.conninfo import conninfo_to_dict
except ImportError as error:
    raise UserError("a school server needs the school extra: pip install 'eyesup[school]'") from error

ROLE_PREFIX = "eyesup_"
PASSWORD_VARIABLE = "EYESUP_SERVER_PASSWORD"
# A server that has gone silent is given up after about half a minute.
TIMEOUTS = {
    "connect_timeout": 10,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
}

Connection = psycopg.Connection[tuple[Any, ...]]


def parameters(link: Link) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(link.server)
    except psycopg.Error as error:  # its message would repeat any password
        raise UserError("the server's address should look like postgresql://HOST/eyesup") from error
    if "password" in given:
        raise UserError(f"take the password out of the server's address, and put it in {PASSWORD_VARIABLE}")
    found: dict[str, Any] = {"dbname": "eyesup", "user": ROLE_PREFIX + computer_name(), **TIMEOUTS, **given}
    if link.user:
        found["user"] = link.user
    hosts = [str(found.get(name) or os.environ.get(f"PG{name.upper()}", "")) for name in ("host", "hostaddr")]
    if link.certificate or "service" in found or not all(map(_is_local, ",".join(hosts).split(","))):
        found.setdefault("sslmode", "verify-full")
    if found.get("sslmode") == "verify-full":
        # The OpenSSL inside psycopg's wheels does not know where this system keeps its authorities.
        system = os.environ.get("PGSSLROOTCERT") or ssl.get_default_verify_paths().cafile or "system"
        found.setdefault("sslrootcert", link.certificate or system)
    return found


def connect(link: Link, password: str | None = None, **overrides: str) -> Connection:
    found: dict[str, Any] = parameters(link) | overrides
    password = password or os.environ.get(PASSWORD_VARIABLE)
    if not password:
        with suppress(keyring.errors.KeyringError):  # libpq may still find one, and says so if not
            password = keyring.get_password(*_keyring_entry(found))
    return psycopg.connect(autocommit=True, password=password, **found)


def keep_password(link: Link, password: str) -> None:
    try:
        keyring.set_password(*_keyring_entry(parameters(link)), password)
    except keyring.errors.KeyringError as error:
        raise UserError(
            f"this system has no keyring that works; put the password in {PASSWORD_VARIABLE}"
        ) from error


@contextmanager
def explaining(link: Link) -> Iterator[None]:
    try:
        yield
    except (psycopg.errors.InvalidSchemaName, psycopg.errors.UndefinedFunction) as error:
        raise UserError(f"{link.server}: is not ready; run `eyesup server prepare` on it") from error
    except psycopg.Error as error:
        cause = error.diag.message_primary or str(error).partition("\n")[0]
        raise UserError(f"{link.server}: {cause}") from error


def _keyring_entry(found: dict[str, Any]) -> tuple[str, str]:
    return f"Eyes Up at {found.get('host', '')}:{found.get('port', 5432)}", found["user"]


def _is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host in ("", "localhost") or Path(host).is_absolute()
