"""The command that prints the text of a lesson, and changes nothing."""

from contextlib import ExitStack, closing
from pathlib import Path

from eyesup.cli.arguments import Parser, say
from eyesup.keyboard.layout import Layout, load_layout
from eyesup.lessons import books
from eyesup.lessons.place import Place, Rules
from eyesup.lessons.planner import Planner
from eyesup.lessons.resume import LATEST_ATTEMPTS, resume
from eyesup.records.database import explaining
from eyesup.records.documents import D
from eyesup.records.settings import Settings
from eyesup.records.store import Store, store_path


class _Records:
    """A learner's records. Someone who is not in the store is a beginner."""

    def __init__(self, store: Store | None, name: str) -> None:
        learner = store.learners.find(name) if store else None
        self._found = (store, learner.id) if store and learner else None
        self.summaries = (
            store.attempts.summaries(learner.id, latest=LATEST_ATTEMPTS) if store and learner else []
        )
        if name and not learner:
            say(f"There is no learner called {name!r}, so this is a beginner's lesson.")

    def read(self, kind: type[D], part: str = "") -> D:
        return self._found[0].documents.read(self._found[1], kind, part) if self._found else kind()


def lesson(parser: Parser) -> None:
    kinds = (
        "course (the default), letters, pangrams, words, hiragana, sentences, difficult, timed:60, drill:KEYS"
    )
    parser.add_argument("kind", nargs="?", metavar="KIND", help=kinds)
    parser.add_argument("--text", type=Path, metavar="FILE", help="own text, from the learner's place in it")
    parser.add_argument("--learner", metavar="NAME", default="")
    parser.add_argument("--layout", metavar="NAME", help="an XKB name, such as de or us(colemak)")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same text")
    args = parser.read()
    if args.kind and args.text:
        parser.error("give a KIND or --text, not both")
    with ExitStack() as stack:
        store = None
        if args.learner and store_path().exists():
            stack.enter_context(explaining(store_path()))
            store = stack.enter_context(closing(Store(store_path())))
        records = _Records(store, args.learner)
        layout = load_layout(args.layout or records.read(Settings).layout)
        if args.text:
            print(_own_text(args.text, layout, records))
            return
        rules = records.read(Rules)
        course = resume(layout, records.read(Place, layout.name), rules.goal_wpm, records.summaries)
        exercise = Planner(course, rules.blocked_words, args.seed).exercise(args.kind or "course")
        print(exercise.kana or exercise.text)


def _own_text(path: Path, layout: Layout, records: _Records) -> str:
    book = books.read_book(path)
    for warning in books.warnings(book, layout):
        say(f"{path}: {warning}")
    mark = records.read(books.Shelf).bookmarks.get(books.kind_of(book), books.Bookmark())
    return books.typable(book.sections[0].text[mark.offset :], layout)
