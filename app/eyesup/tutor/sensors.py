"""The table of devices. A sensor's spec is a kind with an optional `:argument`, or a file to replay."""

import pkgutil
from pathlib import Path

from eyesup.devices.device import Device
from eyesup.errors import UserError

FILE = "file"
DEVICES = {
    "simulated": "eyesup.simulation.glasses:SimulatedGlasses",
    "meme": "eyesup.devices.meme.bluetooth:Glasses",
    "tcp": "eyesup.devices.meme.stream:LoggerStream",
    "camera": "eyesup.devices.camera.device:Camera",
    "leap": "eyesup.devices.leap.device:Leap",
    "phone": "eyesup.devices.phone.device:Phone",
}


def kind_of(spec: str) -> str:
    """The spec without its argument, which may be an address and is not to be stored with results."""
    kind = spec.partition(":")[0]
    return kind if kind in DEVICES else FILE


def check_spec(spec: str) -> None:
    if kind_of(spec) == FILE and not Path(spec).is_file():
        raise UserError(f"{spec}: is neither a file nor one of simulated, meme, tcp:HOST:PORT and camera")


def make_device(spec: str) -> Device:
    kind, _, argument = spec.partition(":")
    name, argument = (DEVICES[kind], argument) if kind in DEVICES else ("eyesup.devices.replay:replay", spec)
    device: Device = pkgutil.resolve_name(name)(argument)
    return device
