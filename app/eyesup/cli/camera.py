"""The commands that fetch the face models and measure head pose."""

import sys
from pathlib import Path

from eyesup.cli.arguments import Parser, print_json, say
from eyesup.devices.camera import models as face_models


def models(parser: Parser) -> None:
    parser.add_argument(
        "--from", dest="source", type=Path, metavar="FOLDER", help="copy them from here, with no download"
    )
    if source := parser.read().source:
        face_models.install_from(source)
    elif not face_models.has_models():
        say(f"Fetching MediaPipe's wheel ({face_models.WHEEL_BYTES / 1e6:.0f} MB) through pip.")
        face_models.fetch(_show_progress)
    print(face_models.folder())


def _show_progress(share: float) -> None:
    if sys.stderr.isatty():
        print(f"{share:4.0%}", end="\r", file=sys.stderr)


def detect(parser: Parser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="images or videos")
    parser.add_argument("--learner", metavar="NAME", help="has no effect: pose needs no calibration")
    paths = parser.read().files
    face_models.require_runtime()
    from eyesup.devices.camera.face import CHANNELS, NO_FACE
    from eyesup.devices.camera.footage import face_in_image, faces_in_video
    from eyesup.devices.camera.networks import Networks
    from eyesup.devices.recordings import is_video

    networks = Networks()
    for path in paths:
        found = faces_in_video(path, networks) if is_video(path) else [(0.0, face_in_image(path, networks))]
        for time_s, face in found:
            values = dict(zip(CHANNELS, (face.values if face else NO_FACE).round(4).tolist(), strict=True))
            print_json({"file": str(path), "time": time_s, "face": face is not None, **values})
