"""The command that takes in files of every kind."""

from pathlib import Path

from eyesup.cli.arguments import Parser, say
from eyesup.exchange import importing
from eyesup.records.passphrase import demand_passphrase
from eyesup.records.store import open_store


def import_files(parser: Parser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--learner", metavar="NAME", help="whose work it is, if the file does not say")
    parser.add_argument(
        "--class", dest="class_name", metavar="NAME", help="the class that these pupils are in"
    )
    parser.add_argument("--preview", action="store_true", help="say what would change, and change nothing")
    given = parser.read()
    with open_store() as store:
        demand_passphrase(store)
        imported = importing.import_files(
            store, given.files, given.learner, given.class_name, preview=given.preview
        )
    print("\n".join(imported.lines))
    for note in imported.notes:
        say(note)
    if given.preview:
        for change in imported.changes:
            for name, what in change.rows():
                print(f"{change.school_class.name}\t{name}\t{what}")
        say("This was a preview: nothing has changed.")
