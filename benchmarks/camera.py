"""Times the camera, the recording readers and the Devices screen: `python benchmarks/camera.py`.

The camera's rows need EYESUP_DATA and EYESUP_MODELS.
"""

import asyncio
import gzip
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from timing import elapsed_ms

from eyesup.devices.camera import models
from eyesup.devices.recordings import read_recording
from eyesup.signals.block import ACC, EOG, GYRO, Block
from eyesup.signals.plain import to_bytes
from eyesup.signals.recording import Recording

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support import faces, logger

VIDEO_S = 10
Row = tuple[str, str]


def glasses(seconds: int) -> Block:
    values = np.random.default_rng(1).normal(size=(50 * seconds, 10))
    return Block(np.arange(len(values)) / 50, ACC + GYRO + EOG, values)


def camera(scratch: Path, data: Path) -> Iterator[Row]:
    from eyesup.devices.camera.capture import Frame, VideoCapture
    from eyesup.devices.camera.face import Tracker
    from eyesup.devices.camera.networks import Networks

    poses = [(0, 0), (-30, 0), (0, 15), (-15, -15), (0, 0)]
    shots = [(faces.webcam_picture(faces.still(data, 2, 1, *pose)), VIDEO_S / len(poses)) for pose in poses]
    video = faces.write_video(scratch / "faces.avi", shots)
    capture, tracker, times = VideoCapture(video, speed=4), Tracker(Networks()), list[float]()
    while capture.frames or not capture.ended:
        capture.poll()
        if capture.frames:
            began = time.thread_time()
            tracker.follow(Frame(capture.frames.popleft()[1]), len(times) / 30)
            times.append(1000 * (time.thread_time() - began))
        else:
            time.sleep(0.002)
    capture.close()
    yield (
        "A 640x480 frame to its channels (goal 4 ms)",
        f"mean {np.mean(times):.1f} ms, 99% {np.quantile(times, 0.99):.1f} ms",
    )
    yield from asyncio.run(sensing(video))


async def sensing(video: Path) -> list[Row]:
    """All that the sensing process does during a lesson, with five keys a second."""
    from multiprocessing import Pipe

    from eyesup.devices.device import State
    from eyesup.recognition.glance.live import GlanceRecogniser
    from eyesup.signals.clock import now
    from eyesup.signals.messages import KeyPress
    from eyesup.tutor.sensing_host import SensingHost

    ours, theirs = Pipe()
    host = SensingHost(theirs)
    host.watch(0, str(video), partial(GlanceRecogniser, {}), False)
    while not any(kind == "status" and value.state is State.CONNECTED for kind, _, value in news(ours)):
        await asyncio.sleep(0.05)
    began = np.array([now(), time.thread_time(), time.process_time()])
    for number in range(5 * (VIDEO_S - 2)):
        await asyncio.sleep(0.2)
        host.broadcast(KeyPress(number, now(), "f"))
        news(ours)
    wall_s, own_s, all_s = np.array([now(), time.thread_time(), time.process_time()]) - began
    return [
        ("Sensing at 30 frames a second (goal 15%)", f"{own_s / wall_s:.1%} of a core"),
        ("  with Qt's threads, which decode the file", f"{all_s / wall_s:.1%} of a core"),
    ]


def news(pipe) -> list:
    found = []
    while pipe.poll():
        found += pipe.recv()
    return found


def recordings(scratch: Path) -> Iterator[Row]:
    for minutes in (3, 30):
        plain, log = scratch / f"{minutes}.csv", scratch / "log.csv.gz"
        recording = Recording(glasses(60 * minutes))
        yield f"Write {minutes} min of glasses", f"{elapsed_ms(partial(to_bytes, recording)):.0f} ms"
        plain.write_bytes(to_bytes(recording))
        log.write_bytes(
            gzip.compress((logger.header(rate="50Hz") + logger.rows(range(3000 * minutes))).encode(), 1)
        )
        for name, path in (("plain CSV", plain), ("Data Logger .csv.gz", log)):
            yield f"Read {minutes} min, {name}", f"{elapsed_ms(partial(read_recording, path)):.0f} ms"
    before = os.times()
    subprocess.run(
        [sys.executable, "-m", "eyesup", "inspect", scratch / "3.csv"], check=True, capture_output=True
    )
    yield "eyesup inspect, 3 min", f"{1000 * (sum(os.times()[2:4]) - sum(before[2:4])):.0f} ms"


def screen(window) -> Iterator[Row]:
    from PySide6.QtWidgets import QApplication

    def shown(step: Callable[[], object]) -> None:
        step()
        QApplication.processEvents()

    shown(lambda: None)
    yield (
        "Open the Devices screen",
        f"{elapsed_ms(partial(shown, partial(window.show_screen, 'devices'))):.0f} ms",
    )
    tabs = window.view("devices").tabs
    yield "Open its Record tab", f"{elapsed_ms(partial(shown, partial(tabs.setCurrentIndex, 3))):.0f} ms"
    from eyesup.ui.devices.traces import Traces

    window.push(traces := Traces())
    block = glasses(10)
    steps = [partial(traces.add, block.rows(slice(at, at + 1))) for at in range(len(block))]
    times = [elapsed_ms(partial(shown, step)) for step in steps]
    yield "Build the live traces", f"{times[0]:.0f} ms"
    yield "Draw them", f"{sum(times[-200:]) / 4000:.0%} of a core, {max(times[-200:]):.0f} ms at most"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch, data = Path(folder), os.environ.get("EYESUP_DATA")
        os.environ.update(EYESUP_HOME=str(scratch / "home"), QT_QPA_PLATFORM="offscreen")
        os.environ.setdefault("QT_FFMPEG_DECODING_HW_DEVICE_TYPES", ",")
        from eyesup.ui.app import close_window, make_window

        window = make_window("Ada")
        rows = [*screen(window), *recordings(scratch)]
        close_window(window)
        if data and models.has_runtime() and models.has_models():
            rows = [*camera(scratch, Path(data)), *rows]
    for name, result in rows:
        print(f"{name:<48}{result}")


if __name__ == "__main__":
    main()
