"""The commands of air typing."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from eyesup.calibration.fingers import FingerFit, stored_fit
from eyesup.cli.arguments import Parser, print_json
from eyesup.cli.decoding import CANDIDATES, print_candidates, read_requests
from eyesup.errors import UserError
from eyesup.evaluation.air_strokes import LABELS, evaluate_strokes, read_hands
from eyesup.evaluation.air_words import evaluate_words, trials
from eyesup.files.text import MB, read_text
from eyesup.recognition.air.fingering import MOST_STROKES, air_candidates, certain, english_layout
from eyesup.recognition.air.paper import PaperModel, paper_strokes
from eyesup.recognition.air.strokes import StrokeDetector
from eyesup.recognition.decoder import Decoder, shipped_lexicon

PHRASES_LIMIT = 1 * MB


class Request(msgspec.Struct):
    fingers: Annotated[list[Annotated[int, Meta(ge=1, le=10)]], Meta(max_length=MOST_STROKES)]
    context: str | None = ""


def decode(parser: Parser) -> None:
    parser.add_argument("--method", choices=("ours", "paper", "paper-repaired"), default="ours")
    parser.add_argument("--layout", metavar="NAME", help="default: the learner's, or us")
    parser.add_argument("--learner", metavar="NAME", help="use their layout, finger fit and own words")
    args = parser.read()
    fit, layout_name, decoder = FingerFit(), "us", Decoder()
    if args.learner:
        fit, layout_name, decoder = _habits(args.learner)
    layout = english_layout(args.layout or layout_name)
    paper = None if args.method == "ours" else PaperModel(shipped_lexicon().words, layout)
    for request in read_requests(Request):
        if paper:
            words = paper.candidates(request.fingers, CANDIDATES, repaired=args.method != "paper")
        else:
            strokes = certain(request.fingers)
            words = air_candidates(decoder, strokes, request.context or "", layout, fit.confusion, CANDIDATES)
        print_candidates(words)


def detect(parser: Parser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--method", choices=("ours", "paper"), default="ours")
    parser.add_argument("--learner", metavar="NAME", help="use their finger fit")
    args = parser.read()
    fit = _habits(args.learner)[0] if args.learner else FingerFit()
    lines: list[dict[str, object]] = []  # printed at the end, so that a bad file gives no half result
    for path in args.files:
        hands = read_hands(path)
        if args.method == "paper":
            lines += [
                {"file": str(path), "time": round(at, 3), "finger": f} for at, f in paper_strokes(hands)
            ]
        else:
            lines += [
                {
                    "file": str(path),
                    "time": round(stroke.time_s, 3),
                    "finger": stroke.finger,
                    "probabilities": [round(share, 3) for share in stroke.probabilities],
                }
                for stroke in StrokeDetector(fit.falls_mm).feed(hands)
            ]
    for line in lines:
        print_json(line)


def evaluate(parser: Parser) -> None:
    parser.add_argument(
        "data", type=Path, metavar="DATA", help=f"a phrase file, or a folder of them or with {LABELS}"
    )
    parser.add_argument("--layout", metavar="NAME", default="us")
    parser.add_argument(
        "--draws", type=int, choices=range(1, 21), default=3, metavar="N", help="of sloppy strokes"
    )
    args = parser.read()
    data, layout = args.data, english_layout(args.layout)
    folders = [folder for folder in (data, data / "leap") if (folder / LABELS).is_file()]
    results = {folder.resolve().name: evaluate_strokes(folder) for folder in folders}
    texts = [*data.glob("*.txt"), *data.glob("phrases/*.txt")] if data.is_dir() else [data]
    for path in [] if data in folders else sorted(texts):
        if not (clean := list(trials(read_text(path, PHRASES_LIMIT), layout))):
            raise UserError(f"{path}: holds no English words")
        results[path.name] = evaluate_words(clean, layout, args.draws)
    if not results:
        raise UserError(f"{data}: holds neither phrase files (*.txt) nor Leap recordings with a {LABELS}")
    print_json(results)


def _habits(learner: str) -> tuple[FingerFit, str, Decoder]:
    """The learner's finger fit, layout and decoder. The store is imported only for them."""
    from eyesup.lessons.place import Rules
    from eyesup.records.settings import Settings
    from eyesup.records.store import open_store
    from eyesup.tutor.writing import OwnWords

    with open_store() as store:
        learner_id, read = store.learners.require(learner).id, store.documents.read
        decoder = Decoder(read(learner_id, OwnWords).words, read(learner_id, Rules).blocked_words)
        return stored_fit(store, learner_id), read(learner_id, Settings).layout, decoder
