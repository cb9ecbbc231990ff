"""A fake ES_R, bytes in and bytes out. It shares no code with the client."""

import math
import random
import struct

TABLE = bytes.fromhex("39 CC 6D AB 9E 07 1A DE 67 49 71 9A 5B 69 0F 17 C9 B1")


def scramble(plain):
    return plain[:2] + bytes(((plain[2 + i] ^ TABLE[i]) + i) & 0xFF for i in range(18))


def unscramble(wire):
    return wire[:2] + bytes(((wire[2 + i] - i) & 0xFF) ^ TABLE[i] for i in range(18))


def packet(opcode, body=b""):
    return scramble(bytes([0x14, opcode]) + body.ljust(18, b"\0"))


class EsR:
    def __init__(self, name="ESRG2_1", rssi=-50):
        self.name, self.rssi = name, rssi
        self.mode, self.rate_code, self.ranges = 1, 1, (1, 2)  # as someone else left them
        self.running = self.refuses = self.silent = self.looking = False
        self.counter, self.battery = 4080, 4
        self.heard = []
        self._pitch_deg, self._eog, self._noise = 8.0, 0.0, random.Random(1)

    @property
    def rate_hz(self):
        return {1: 100, 2: 50}[self.rate_code]

    def answer(self, wire):
        plain = unscramble(wire)
        opcode = plain[1]
        self.heard.append(opcode)
        if self.silent:
            return None
        if opcode in (0xA4, 0xAA) and (self.refuses or self.running):
            return packet(0x8F, b"\xff")
        if opcode == 0xA4:
            self.mode, self.rate_code = plain[4:6]
        elif opcode == 0xAA:
            self.ranges = tuple(plain[2:4])
        elif opcode == 0xA0:
            self.running = plain[2] == 1
        return {
            0xA1: packet(0x81, bytes([0, 0, 3, 2, 1])),
            0xA3: packet(0x83, bytes([0, 0, self.mode, self.rate_code])),
            0xA9: packet(0x89, bytes(self.ranges)),
        }.get(opcode, packet(0x8F))

    def sample(self):
        """The next packet of a wearer whose head follows `looking` in about a tenth of a second."""
        gauss, period_s = self._noise.gauss, 1 / self.rate_hz
        step = ((30 if self.looking else 8) - self._pitch_deg) * period_s / 0.08
        self._pitch_deg += step
        self._eog = self._eog * math.exp(-period_s / 0.15) + 9 * step
        per_g, per_dps = 16384 >> self.ranges[0], 131.072 / 2 ** self.ranges[1]
        pitch = math.radians(self._pitch_deg)
        motion = [per_g * (g + gauss(0, 0.005)) for g in (0, math.sin(pitch), -math.cos(pitch))]
        turning = [per_dps * max(min(dps + gauss(0, 0.5), 249), -249) for dps in (-step / period_s, 0, 0)]
        eyes = [self._eog + offset + gauss(0, 4) for offset in (140, 180)]
        values = motion + (turning + eyes if self.mode == 2 else [*eyes, *eyes, 0])
        self.counter = (self.counter + 1) % 4096
        body = struct.pack("<H8h", self.battery << 12 | self.counter, *map(round, values))
        return packet(0x99 if self.mode == 2 else 0x98, body)
