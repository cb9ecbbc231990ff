"""Writes the two sounds: `python tools/make_sounds.py`."""

import wave

import numpy as np

from eyesup.files.folders import RESOURCES

RATE_HZ = 22_050
NOTE_S = 0.11
LOUDNESS = 0.25
NOTES_HZ = {"look": (392, 523), "confirm": (880,)}  # the look's notes rise, as the eyes should


def main() -> None:
    time_s = np.arange(int(RATE_HZ * NOTE_S)) / RATE_HZ
    envelope = np.minimum(time_s / 0.008, 1) * (1 - time_s / NOTE_S) ** 2
    for name, notes in NOTES_HZ.items():
        sound = np.concatenate([np.sin(2 * np.pi * note * time_s) * envelope for note in notes])
        with wave.open(str(RESOURCES / "sounds" / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
            file.writeframes((sound * LOUDNESS * 32767).astype("<i2").tobytes())


if __name__ == "__main__":
    main()
