"""The commands of head typing."""

from pathlib import Path

import msgspec

from eyesup.cli.arguments import Parser, print_json
from eyesup.cli.decoding import CANDIDATES, print_candidates, read_requests
from eyesup.evaluation.head_paths import evaluate_paths, read_paths
from eyesup.evaluation.head_sequences import evaluate_sequences
from eyesup.recognition.decoder import Decoder
from eyesup.recognition.head.evidence import NO_CONTEXT, Sweep
from eyesup.recognition.head.path import checked
from eyesup.recognition.head.sequences import read_path
from eyesup.records.store import open_store
from eyesup.tutor.writing import OwnWords


class Request(msgspec.Struct):
    path: list[tuple[float, float, float]]
    context: str | None = ""

    def __post_init__(self) -> None:
        checked(self.path)


def decode(parser: Parser) -> None:
    parser.add_argument("--method", choices=("ours", "paper"), default="ours")
    parser.add_argument("--learner", metavar="NAME", help="offer their own words too")
    args, own = parser.read(), OwnWords()
    if args.learner:
        with open_store() as store:
            own = store.documents.read(store.learners.require(args.learner).id, OwnWords)
    decoder = Decoder(own.words)
    for request in read_requests(Request):
        words = []
        if request.path:
            sweep, context = Sweep(checked(request.path)), request.context or NO_CONTEXT
            words = read_path(decoder, sweep, context, CANDIDATES, paper=args.method == "paper")
        print_candidates(words)


def evaluate(parser: Parser) -> None:
    parser.add_argument("data", type=Path, metavar="DATA", help="EyeSwipe's paths.jsonl, or its folder")
    parser.add_argument(
        "--users", type=int, choices=range(1, 101), default=22, metavar="N", help="to simulate"
    )
    args = parser.read()
    print_json({"real": evaluate_paths(read_paths(args.data)), "simulated": evaluate_sequences(args.users)})
