"""The commands that look after classes and learners, and move work between computers."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from eyesup.cli.arguments import Parser, print_json, say
from eyesup.errors import UserError
from eyesup.records import classes, corrections
from eyesup.records.backup import back_up, replace_damaged, restore
from eyesup.records.database import StoreDamaged
from eyesup.records.passphrase import demand_passphrase, set_passphrase
from eyesup.records.settings import Seat
from eyesup.records.store import Store, open_store, store_path
from eyesup.tutor import school_jobs


@contextmanager
def _unlocked() -> Iterator[Store]:
    with open_store() as store:
        demand_passphrase(store)
        yield store


def list_classes(parser: Parser) -> None:
    parser.read()
    with _unlocked() as store:
        for found in classes.all_classes(store, archived=True):
            pupils = len(classes.pupils(store, found.id))
            print_json({"id": found.id, "name": found.name, "pupils": pupils, "archived": found.archived})


def write_class_file(parser: Parser) -> None:
    parser.add_argument("name", metavar="CLASS")
    parser.add_argument("--output", required=True, type=Path, metavar="FILE")
    given = parser.read()
    with _unlocked() as store:
        school_jobs.write_class_file(store, given.name, given.output)


def list_learners(parser: Parser) -> None:
    parser.add_argument("--class", dest="class_name", metavar="NAME")
    name = parser.read().class_name
    with _unlocked() as store:
        found = (
            classes.pupils(store, classes.find_class(store, name).id)
            if name
            else store.learners.all(archived=True)
        )
        for learner in found:
            print_json(learner._asdict() | {"attempts": store.attempts.count(learner.id)})


def rename_learner(parser: Parser) -> None:
    parser.add_argument("learner", metavar="LEARNER")
    parser.add_argument("name", metavar="NEW_NAME")
    given = parser.read()
    with _unlocked() as store:
        corrections.rename(store, store.learners.require(given.learner), given.name)


def merge_learners(parser: Parser) -> None:
    parser.add_argument("former", metavar="LEARNER")
    parser.add_argument("kept", metavar="INTO")
    given = parser.read()
    with _unlocked() as store, store.transaction():
        corrections.merge(store, store.learners.require(given.former), store.learners.require(given.kept))


def archive_learner(parser: Parser) -> None:
    parser.add_argument("learner", metavar="LEARNER")
    parser.add_argument("--undo", action="store_true", help="bring an archived learner back")
    given = parser.read()
    with _unlocked() as store, store.transaction():
        corrections.archive(store, store.learners.require(given.learner), not given.undo)


def erase_learner(parser: Parser) -> None:
    parser.add_argument("learner", metavar="LEARNER")
    parser.add_argument("--yes", action="store_true", help="confirm it; an erasure cannot be undone")
    given = parser.read()
    with _unlocked() as store:
        learner = store.learners.require(given.learner)
        if not given.yes:
            raise UserError(f"this would erase {learner.name} for good, from backups too; add --yes to do it")
        for note in school_jobs.erase_everywhere(store, learner.id):
            say(note)
    print(f"erased {learner.name}")


def hand_in(parser: Parser) -> None:
    parser.add_argument("--learner", metavar="NAME", help="without it, everyone who has practised here")
    parser.add_argument("--output", required=True, type=Path, metavar="FILE")
    given = parser.read()
    with _unlocked() as store:
        school_jobs.write_hand_in(store, given.learner, given.output)


def sync(parser: Parser) -> None:
    parser.read()
    with open_store() as store:
        done = school_jobs.synchronise(store, store.documents.read(None, Seat).learner_id)
    print(done)
    for problem in done.problems:
        say(problem)


def make_backup(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    path = parser.read().file
    with _unlocked() as store:
        back_up(store, path)


def restore_backup(parser: Parser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    path = parser.read().file
    try:
        with _unlocked() as store:
            kept = restore(store, path)
    except StoreDamaged:
        kept = replace_damaged(store_path(), path)
    print(f"restored; what was here before is kept in {kept}")


def change_passphrase(parser: Parser) -> None:
    import getpass

    parser.epilog = "Asks for the new passphrase, or reads it from EYESUP_NEW_PASSPHRASE."
    parser.read()
    with _unlocked() as store:
        if not (new := os.environ.get("EYESUP_NEW_PASSPHRASE")):
            try:
                if (new := getpass.getpass("New passphrase: ")) != getpass.getpass("Once more: "):
                    raise UserError("the two passphrases differ")
            except EOFError as error:
                raise UserError("put the new passphrase in EYESUP_NEW_PASSPHRASE") from error
        set_passphrase(store, new)
