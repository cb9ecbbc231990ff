"""One round of cued typing with a sensor, which leaves a recording whose keys have labelled themselves."""

from typing import TYPE_CHECKING

from eyesup.calibration.cues import READING_S, Cue, Script
from eyesup.devices.device import State, Status
from eyesup.recognition.glance.messages import WAIT_S
from eyesup.recognition.recogniser import Relay
from eyesup.signals.clock import now
from eyesup.signals.messages import KeyPress
from eyesup.tutor.desk import Desk
from eyesup.tutor.notice import Cancel, Notice

if TYPE_CHECKING:  # numpy comes with the first samples, off the window's thread
    from eyesup.signals.block import Block
    from eyesup.signals.recording import Recording

REFERENCE_S = 2.5
LAST_SAMPLES_S = WAIT_S + 0.4  # the Data Logger holds samples back for up to 0.2 s


class CuedRound:
    """It begins with the reference posture, at the sensor's first sample. `script` is None till it ends."""

    def __init__(self, desk: Desk, spec: str, cues: list[Cue]) -> None:
        self.changed: Notice[[]] = Notice()
        self.finished: Notice[[Recording]] = Notice()
        self.script: Script | None = None
        self.spec, self.status = spec, Status(State.CONNECTING)
        self._desk, self._cues = desk, cues
        self._blocks: list[Block] = []
        self._keys: list[tuple[float, str, bool | None, str]] = []
        self._cancel: Cancel = lambda: None
        self._watch = desk.sensing.watch(spec, Relay, self._take, self._follow)

    @property
    def cue(self) -> Cue | None:
        return self.script.cue if self.script else None

    @property
    def connected(self) -> bool:
        """The round waits while this is false."""
        return self.status.state is State.CONNECTED

    @property
    def open(self) -> bool:
        """Whether the cue has been up long enough to be read, so that its keys are wanted."""
        return bool(self.connected and self.script and self.cue and now() >= self.script.opens_s)

    def press(self, press: KeyPress) -> None:
        if not (self.connected and self.script and self.cue):
            return
        self._keys.append((press.time_s, press.text, *self.script.press(press.time_s)))
        if not self.cue:
            self._cancel = self._desk.loop.later(LAST_SAMPLES_S, self._finish)
        self._show()

    def recording(self) -> "Recording | None":
        """All that has been gathered so far."""
        if not self._blocks:
            return None
        from eyesup.signals.recording import RecordedKey, Recording

        block, keys = self._blocks[0].join(self._blocks), tuple(map(RecordedKey._make, self._keys))
        return Recording(block, keys, block.times < block.times[0] + REFERENCE_S).from_zero()

    def close(self) -> None:
        self._cancel()
        self._watch.close()

    def _follow(self, status: Status) -> None:
        was, self.status = self.status, status
        if self.script and self.cue and self.connected and was.state is not State.CONNECTED:
            self.script.opens_s = now() + READING_S
        self._show()

    def _take(self, block: "Block") -> None:
        if len(block):
            self._blocks.append(block)
            if not self.script and block.times[-1] - self._blocks[0].times[0] >= REFERENCE_S:
                self.script = Script(self._cues, now())
                self._show()

    def _show(self) -> None:
        if self.connected and self.script and self.cue and not self.open:
            self._cancel()
            self._cancel = self._desk.loop.later(self.script.opens_s - now(), self._show)
        self.changed.emit()

    def _finish(self) -> None:
        self.close()
        if recording := self.recording():
            self.finished.emit(recording)
