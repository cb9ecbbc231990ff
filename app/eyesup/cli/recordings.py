"""The command that describes a recording."""

from pathlib import Path

from eyesup.cli.arguments import Parser, print_json
from eyesup.devices.recordings import read_recording


def inspect(parser: Parser) -> None:
    parser.add_argument("recording", type=Path, metavar="RECORDING")
    recording = read_recording(parser.read().recording)
    print_json(
        {
            "samples": len(recording.block),
            "rate_hz": recording.rate_hz and round(recording.rate_hz, 2),
            "channels": recording.block.channels,
            "seconds": round(recording.duration_s, 3),
            "keys": len(recording.keys),
            "looks": sum(key.looked is True for key in recording.keys),
            "taps": len(recording.taps),
        }
    )
