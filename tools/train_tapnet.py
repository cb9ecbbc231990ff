"""Trains the TapNet that ships, on folders such as `eyesup evaluate taps` takes."""

import argparse
from pathlib import Path

from eyesup.evaluation.taps.corpus import read_corpus
from eyesup.evaluation.taps.examples import labelled, train_on
from eyesup.files.atomic import write_bytes
from eyesup.files.folders import MODELS
from eyesup.recognition.taps.model import pack
from eyesup.recognition.taps.network import WEIGHTS_FILE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--output", type=Path, default=MODELS / WEIGHTS_FILE)
    args = parser.parse_args()
    takes = read_corpus(*args.data)
    heads = labelled(takes)
    weights = train_on(takes, heads)
    write_bytes(args.output, pack(weights))
    print(
        f"{args.output}: {sum(array.size for array in weights.values())} numbers; trained {', '.join(heads)}"
    )


if __name__ == "__main__":
    main()
