"""A webcam that shows real faces to the sensing process, through Qt's own video path."""

from functools import cache, partial

from PySide6.QtCore import QByteArray, QObject, Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtMultimedia import QCamera, QMediaCaptureSession, QMediaDevices, QVideoFrame, QVideoFrameInput

from eyesup.files.atomic import write_bytes
from eyesup.tutor import sensing

FRAME_MS = 50


class FakeDevice:
    def __init__(self, title="Front"):
        self.description, self.id = lambda: title, lambda: QByteArray(f"/fake/{title}".encode())
        self.isDefault, self.videoFormats = lambda: title == "Front", list


class Webcam:
    """The test's end of it. The two processes meet in a folder."""

    def __init__(self, folder, monkeypatch):
        self.scene, self.light = folder / "scene", folder / "light"
        self.show(None)
        monkeypatch.setattr(sensing, "_serve", partial(_serve, self))

    def show(self, still):
        """None covers the lens."""
        write_bytes(self.scene, str(still or "").encode())

    def is_on(self):
        return self.light.exists()


class _Camera(QObject):
    Error = QCamera.Error

    def __init__(self, device, parent):
        super().__init__(parent)
        self.frames, self._timer = QVideoFrameInput(self), QTimer(self, interval=FRAME_MS)
        self._timer.timeout.connect(self._send)
        self.error, self.setCameraDevice = lambda: self.Error.NoError, lambda device: None

    def start(self):
        self.webcam.light.touch()
        self._timer.start()

    def stop(self):
        self._timer.stop()
        self.webcam.light.unlink()

    def _send(self):
        self.frames.sendVideoFrame(QVideoFrame(_image(self.webcam.scene.read_text())))


@cache
def _image(still):
    if not still:
        dark = QImage(640, 480, QImage.Format.Format_RGB32)
        dark.fill(Qt.GlobalColor.black)
        return dark
    return QImage(still).scaledToWidth(640, Qt.TransformationMode.SmoothTransformation)


def _serve(webcam, pipe):
    from eyesup.devices.camera import capture

    _Camera.webcam, capture.QCamera = webcam, _Camera
    QMediaDevices.videoInputs = lambda: [FakeDevice()]
    QMediaCaptureSession.setCamera = lambda session, camera: session.setVideoFrameInput(
        camera and camera.frames
    )
    sensing._serve(pipe)
