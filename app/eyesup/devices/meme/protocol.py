"""The ES_R's 20-byte packets: scrambling, commands and replies."""

import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

SERVICE = "d6f25bd1-5b54-4360-96d8-7aa62e04c7ef"
COMMAND_CHARACTERISTIC = "d6f25bd2-5b54-4360-96d8-7aa62e04c7ef"
NOTIFY_CHARACTERISTIC = "d6f25bd4-5b54-4360-96d8-7aa62e04c7ef"
NAME_PREFIX = "ESRG2_"

LENGTH = 20
KEY = bytes.fromhex("39cc6dab9e071ade6749719a5b690f17c9b1")
COUNTER_WRAP = 4096
FULL_BATTERY = 5
RATE_CODES = {100: 1, 50: 2}
ACC_RANGES_G = (2, 4, 8, 16)  # by code
GYRO_RANGES_DPS = (250, 500, 1000, 2000)


class Opcode(IntEnum):
    """Boot (0x40) and storage state (0x41) must never be sent, so they have no name here."""

    INFO = 0x81
    MODE = 0x83
    RANGES = 0x89
    ANSWER = 0x8F
    STANDARD_SAMPLE = 0x98
    FULL_SAMPLE = 0x99
    QUATERNION_SAMPLE = 0x9A
    RUN = 0xA0
    READ_INFO = 0xA1
    READ_MODE = 0xA3
    SET_MODE = 0xA4
    READ_RANGES = 0xA9
    SET_RANGES = 0xAA


class Mode(IntEnum):
    STANDARD = 1
    FULL = 2


class Sample(NamedTuple):
    counter: int
    battery: int
    counts: tuple[int, ...]


SAMPLE_FIELDS: dict[int, struct.Struct] = {
    Opcode.FULL_SAMPLE: struct.Struct("<2xH8h"),
    Opcode.STANDARD_SAMPLE: struct.Struct("<2xH7h2x"),
    Opcode.QUATERNION_SAMPLE: struct.Struct("<2xH4i"),
}
_OPCODES = frozenset(Opcode)


def command(opcode: Opcode, *arguments: int) -> bytes:
    """A packet as it travels, with the arguments from byte 2 on."""
    plain = bytes(arguments).ljust(len(KEY), b"\0")
    return bytes([LENGTH, opcode, *(((byte ^ KEY[i]) + i) % 256 for i, byte in enumerate(plain))])


def packets(notification: bytes) -> Iterator[bytes]:
    """The plain packets in a notification, which may join several. Short and foreign ones are skipped."""
    for start in range(0, len(notification) - LENGTH + 1, LENGTH):
        wire = notification[start : start + LENGTH]
        if wire[0] == LENGTH and wire[1] in _OPCODES:
            yield wire[:2] + bytes(((byte - i) % 256) ^ KEY[i] for i, byte in enumerate(wire[2:]))


def sample(packet: bytes) -> Sample:
    head, *counts = SAMPLE_FIELDS[packet[1]].unpack(packet)
    return Sample(head % COUNTER_WRAP, head // COUNTER_WRAP, tuple(counts))


def firmware(packet: bytes) -> str:
    return f"{packet[6]}.{packet[5]}.{packet[4]}"


def is_accepted(packet: bytes) -> bool:
    return packet[2] == 0
