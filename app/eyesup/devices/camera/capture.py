"""Frames from a camera or a video file, through Qt Multimedia, in a process that has no window."""

import ctypes
import os
import sys
from collections import deque
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QCameraPermission, QCoreApplication, QObject, Qt, QUrl
from PySide6.QtGui import QGuiApplication, QImage, QPainter, QTransform
from PySide6.QtMultimedia import (
    QCamera,
    QCameraDevice,
    QCameraFormat,
    QMediaCaptureSession,
    QMediaDevices,
    QMediaPlayer,
    QVideoFrame,
    QVideoFrameFormat,
    QVideoSink,
)

from eyesup.devices.camera.quiet import silence_libraries
from eyesup.devices.camera.region import Affine, Pixels
from eyesup.errors import UserError
from eyesup.signals.clock import now

WANTED_PIXELS = 640 * 480  # more would cost time, and the networks see 192 by 192
WANTED_RATE_HZ = 30
FIRST_FRAME_S, NEXT_FRAME_S = 8.0, 3.0  # how long a camera may stay silent
MOST_WAITING = 16
COM_MULTITHREADED = 0

ABSENT = "No camera was found. Plug one in, and check that this account may use it."
UNPLUGGED = "The camera is unplugged. Plug it in again, or choose another."
BUSY = "The camera gives no picture. Close any other program that is using it."
DENIED = "Eyes Up may not use the camera. Allow it in the system's privacy settings."


class CameraName(NamedTuple):
    id: str
    title: str


def application() -> QCoreApplication:
    """Qt's application object, with its events brought up to date. It needs no display."""
    if not (found := QCoreApplication.instance()):
        silence_libraries()
        if sys.platform == "win32":  # before Qt claims a single-threaded apartment, where bleak fails
            ctypes.windll.ole32.CoInitializeEx(None, COM_MULTITHREADED)
        # Probing graphics cards takes longer than decoding a small picture.
        os.environ.setdefault("QT_FFMPEG_DECODING_HW_DEVICE_TYPES", ",")
        found = QGuiApplication(["eyesup", "-platform", "offscreen"])
    found.processEvents()
    return found


def list_cameras() -> list[CameraName]:
    """The default camera comes first."""
    return [_name(device) for device in _devices()]


class Frame:
    """A picture in Qt, which warps it ten times as fast as Pillow would."""

    def __init__(self, frame: QVideoFrame) -> None:
        self._image = frame.toImage()
        self.size = (self._image.width(), self._image.height())

    def warp(self, affine: Affine, width: int, height: int) -> Pixels:
        a, b, c, d, e, f = affine
        warped = QImage(width, height, QImage.Format.Format_RGB32)
        warped.fill(Qt.GlobalColor.black)
        with QPainter(warped) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setTransform(QTransform(a, d, b, e, c, f).inverted()[0])
            painter.drawImage(0, 0, self._image)
        warped.convertTo(QImage.Format.Format_RGB888)
        rows = np.frombuffer(warped.constBits(), np.uint8).reshape(height, -1)
        return rows[:, : 3 * width].reshape(height, width, 3).copy()


class Capture(QObject):
    """Gathers frames, each with its time of arrival, whenever `poll` lets Qt deliver them."""

    def __init__(self, title: str) -> None:
        application()
        super().__init__()
        self.title = title
        self.ended = False
        self.frames: deque[tuple[float, QVideoFrame]] = deque()
        self._deadline_s = now() + FIRST_FRAME_S
        self._sink = QVideoSink(self)
        # Queued, since Python code on Qt's capture thread could deadlock against stopping that thread.
        self._sink.videoFrameChanged.connect(self._arrive, Qt.ConnectionType.QueuedConnection)

    def poll(self) -> None:
        """Raises UserError once the source has failed."""
        QCoreApplication.processEvents()

    def close(self) -> None:
        self.frames.clear()

    def _arrive(self, frame: QVideoFrame) -> None:
        if frame.isValid():
            self.frames.append((now(), QVideoFrame(frame)))
            self._deadline_s = now() + NEXT_FRAME_S


class CameraCapture(Capture):
    def __init__(self, wanted: str) -> None:
        """Open the camera with this id or title, or else the default one."""
        self._device = _find_camera(wanted)
        super().__init__(self._device.description())
        self._camera = QCamera(self._device, self)
        if formats := self._device.videoFormats():
            self._camera.setCameraFormat(min(formats, key=_cost))
        self._session = QMediaCaptureSession(self)
        self._session.setCamera(self._camera)
        self._session.setVideoSink(self._sink)
        self._camera.start()

    def poll(self) -> None:
        super().poll()
        failed = self._camera.error() != QCamera.Error.NoError
        if failed or now() > self._deadline_s:
            if _name(self._device) not in list_cameras():
                raise UserError(UNPLUGGED)
            cause = self._camera.errorString()
            if any(word in cause.lower() for word in ("denied", "permission", "not granted")):
                raise UserError(DENIED)
            raise UserError(f"{BUSY} ({cause})" if cause else BUSY)

    def close(self) -> None:
        self._camera.stop()
        self._session.setCamera(None)  # type: ignore[arg-type]
        self._camera.setCameraDevice(QCameraDevice())  # lets go of the device itself
        super().close()


class VideoCapture(Capture):
    """Plays a file without sound, and holds it back while frames are left waiting."""

    def __init__(self, path: Path, speed: float = 1.0) -> None:
        if not path.is_file():
            raise UserError(f"{path}: cannot be read: there is no such file")
        super().__init__(f"Replaying {path.name}")
        self._path = path
        self._player = QMediaPlayer(self)
        self._player.setVideoSink(self._sink)
        self._player.setSource(QUrl.fromLocalFile(path.absolute()))
        self._player.setPlaybackRate(speed)
        self._player.play()

    def poll(self) -> None:
        super().poll()
        if self._player.error() != QMediaPlayer.Error.NoError:
            raise UserError(f"{self._path}: is not a video that can be played: {self._player.errorString()}")
        if self._player.mediaStatus() == QMediaPlayer.MediaStatus.EndOfMedia:
            super().poll()
            self.ended = True
        elif len(self.frames) > MOST_WAITING:
            self._player.pause()
        elif not self.frames and not self._player.isPlaying():
            self._player.play()

    def close(self) -> None:
        self._player.stop()
        self._player.setSource(QUrl())
        super().close()


def _find_camera(wanted: str) -> QCameraDevice:
    app, permission = application(), QCameraPermission()
    allowed = app.checkPermission(permission)
    if allowed == Qt.PermissionStatus.Undetermined:
        app.requestPermission(permission, app, lambda *_: None)  # the next try finds the answer
    if allowed != Qt.PermissionStatus.Granted:
        raise UserError(DENIED)
    devices = _devices()
    if not devices:
        raise UserError(ABSENT)
    if not (matches := [device for device in devices if wanted in ("", *_name(device))]):
        raise UserError(UNPLUGGED)
    return matches[0]


def _devices() -> list[QCameraDevice]:
    application()
    return sorted(QMediaDevices.videoInputs(), key=lambda device: not device.isDefault())


def _name(device: QCameraDevice) -> CameraName:
    return CameraName(bytes(device.id().data()).decode(errors="replace"), device.description())


def _cost(offer: QCameraFormat) -> tuple[bool, int, float, bool]:
    """Lowest for a format that is fast enough, then nearest in size and in rate, then not compressed."""
    size, rate_hz = offer.resolution(), offer.maxFrameRate()
    return (
        rate_hz < WANTED_RATE_HZ / 2,
        abs(size.width() * size.height() - WANTED_PIXELS),
        round(abs(rate_hz - WANTED_RATE_HZ)),
        offer.pixelFormat() == QVideoFrameFormat.PixelFormat.Format_Jpeg,
    )
