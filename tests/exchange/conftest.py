"""Fixtures for tests that need several computers, or a server."""

import os
from contextlib import ExitStack, closing

import pytest

from eyesup.records.store import Store
from support.school import ADMIN_PASSWORD, Postgres, postgres_programs


@pytest.fixture
def computer(tmp_path):
    """`computer("lab1")` is that computer's store."""
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(closing(Store(tmp_path / name / "eyesup.sqlite")))


@pytest.fixture(scope="session")
def postgres():
    pytest.importorskip("psycopg")
    pytest.importorskip("keyring")
    if not postgres_programs():
        pytest.skip("PostgreSQL is not installed")
    with closing(Postgres()) as server:
        yield server


class School:
    """A prepared database. Roles outlive a database, so each test's names are prepared afresh."""

    def __init__(self, postgres):
        from eyesup.exchange.link import Link

        self.database = f"school_{os.urandom(4).hex()}"
        self.address = postgres.address(self.database)
        self.admin = Link(server=postgres.address(self.database, "admin"))
        self.passwords = {}

    def prepare(self, *computers, classes=()):
        from eyesup.exchange.server_admin import prepare

        self.passwords |= prepare(self.admin, [], computers, classes)

    def link(self, name):
        return self.admin._replace(server=self.address, user=f"eyesup_{name}"), self.passwords[
            f"eyesup_{name}"
        ]

    def carrier(self, name):
        from eyesup.exchange.server import Server

        return Server(*self.link(name))

    def query(self, query, *, role=None):
        from eyesup.exchange.connection import connect

        with connect(*(self.link(role) if role else [self.admin])) as db:
            return db.execute(query).fetchall()


@pytest.fixture
def school(postgres, monkeypatch):
    monkeypatch.setenv("EYESUP_SERVER_PASSWORD", ADMIN_PASSWORD)
    made = School(postgres)
    made.prepare("lab1", "lab2")
    return made
