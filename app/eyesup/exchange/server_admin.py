"""Prepares a school's database, and makes and revokes its roles."""

import secrets
from collections.abc import Sequence
from pathlib import Path

from eyesup.errors import UserError
from eyesup.exchange.connection import ROLE_PREFIX, Connection, connect, explaining, parameters
from eyesup.exchange.link import Link, plain_name

INSTRUCTOR = "instructor"
FOR_COMPUTERS = ("read_bulletins", "lacking", "add_work", "read_place", "leave_place")
FOR_INSTRUCTORS = (*FOR_COMPUTERS, "publish", "list_work", "read_work")
CONNECTIONS_A_ROLE = 10  # so that one computer cannot use up the server's


def prepare(
    admin: Link, instructors: Sequence[str], computers: Sequence[str], class_names: Sequence[str] = ()
) -> dict[str, str]:
    """Make whatever is missing, and return the password of each new role. It is safe to run again."""
    if both := set(map(plain_name, computers)) & set(map(plain_name, [INSTRUCTOR, *instructors])):
        raise UserError(f"{min(both)} cannot be both an instructor and a computer")
    database = parameters(admin)["dbname"]
    with explaining(admin):
        with connect(admin, dbname="postgres") as db:
            if not db.execute("SELECT FROM pg_database WHERE datname = %s", (database,)).fetchall():
                _run(db, "CREATE DATABASE %I ENCODING 'UTF8' TEMPLATE template0", database)
                _run(db, "REVOKE ALL ON DATABASE %I FROM PUBLIC", database)
        with connect(admin) as db, db.transaction():
            db.execute(Path(__file__).with_name("server.sql").read_bytes())
            if not db.execute("SELECT FROM eyesup.accounts WHERE instructor").fetchall():
                instructors = instructors or [INSTRUCTOR]
            passwords = {
                role: _admit(db, database, role, name in instructors, list(class_names) or None)
                for name in dict.fromkeys([*instructors, *computers])
                for role in [role_of(name)]
            }
    return {role: password for role, password in passwords.items() if password}


def revoke(admin: Link, name: str) -> None:
    """It takes effect at once, even on a connection that is open. What the role sent stays."""
    role = role_of(name)
    with explaining(admin), connect(admin) as db, db.transaction():
        if not db.execute("DELETE FROM eyesup.accounts WHERE role = %s", (role,)).rowcount:
            raise UserError(f"{admin.server}: has no role {role}")
        _run(db, "ALTER ROLE %I NOLOGIN PASSWORD NULL", role)
        _run(db, "REVOKE ALL ON ALL FUNCTIONS IN SCHEMA eyesup FROM %I", role)


def role_of(name: str) -> str:
    return ROLE_PREFIX + plain_name(name).removeprefix(ROLE_PREFIX)


def _admit(
    db: Connection, database: str, role: str, instructor: bool, classes: list[str] | None
) -> str | None:
    known = db.execute("SELECT instructor FROM eyesup.accounts WHERE role = %s", (role,)).fetchone()
    if known and known[0] != instructor:
        raise UserError(
            f"the role {role} is {'an instructor' if known[0] else 'a computer'}'s; revoke it first"
        )
    db.execute(
        "INSERT INTO eyesup.accounts (role, instructor, classes) VALUES (%s, %s, %s) "
        "ON CONFLICT (role) DO UPDATE SET classes = coalesce(excluded.classes, accounts.classes)",
        (role, instructor, None if instructor else classes),
    )
    if known:
        return None
    if not db.execute("SELECT FROM pg_roles WHERE rolname = %s", (role,)).fetchall():
        _run(db, "CREATE ROLE %I", role)
    password = secrets.token_urlsafe(18)
    verifier = db.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256").decode()
    _run(db, f"ALTER ROLE %I LOGIN CONNECTION LIMIT {CONNECTIONS_A_ROLE} PASSWORD %L", role, verifier)
    _run(db, "GRANT CONNECT ON DATABASE %I TO %I", database, role)
    _run(db, "GRANT USAGE ON SCHEMA eyesup TO %I", role)
    for function in FOR_INSTRUCTORS if instructor else FOR_COMPUTERS:
        _run(db, "GRANT EXECUTE ON FUNCTION eyesup.%I TO %I", function, role)
    return password


def _run(db: Connection, template: str, *names: str) -> None:
    """Run a statement that takes no parameters, with its names quoted by the server's `format`."""
    [(statement,)] = db.execute(
        "SELECT format(%s::text, VARIADIC %s::text[])", (template, list(names))
    ).fetchall()
    db.execute(statement.encode())
