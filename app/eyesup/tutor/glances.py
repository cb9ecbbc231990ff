"""Follows the chosen sensor and the learner's calibration, and passes on each key's verdict."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from eyesup.calibration import kept
from eyesup.calibration.check import Check
from eyesup.practice.log import SIMULATED
from eyesup.recognition.glance import messages
from eyesup.recognition.glance.messages import Astray, Begin, Dispute, Example, Judged, Looking, Sensed
from eyesup.recognition.recogniser import Recogniser
from eyesup.records.calibrations import Calibration
from eyesup.signals.clock import now
from eyesup.tutor.desk import Desk
from eyesup.tutor.jobs import Job
from eyesup.tutor.notice import Notice
from eyesup.tutor.sensing import Watch
from eyesup.tutor.sensors import kind_of

# A replayed file's family is known only from its channels.
FAMILIES = {
    SIMULATED: SIMULATED,
    "meme": messages.GLASSES,
    "tcp": messages.GLASSES,
    "camera": messages.CAMERA,
}
MOST_DISPUTES = 20  # examples in one calibration; past this, a new calibration would serve better


def start_recogniser(models: Mapping[str, bytes], family: str | None) -> Recogniser:
    from eyesup.recognition.glance.live import GlanceRecogniser  # numpy loads in the sensing process alone

    return GlanceRecogniser(models, family)


class Glances:
    """The sensor is open from `begin` until `rest`."""

    def __init__(self, desk: Desk) -> None:
        self.judged: Notice[[int, bool | None]] = Notice()  # a KeyPress's number; only while `judging`
        self.glanced: Notice[[]] = Notice()  # a look begins, after the exercise's first key
        self.looking: Notice[[bool | None]] = Notice()  # the gaze has gone down, come up, or been lost
        self.changed: Notice[[]] = Notice()
        self.astray = False  # the signal no longer resembles the calibration: offer a new one
        self.down: bool | None = None  # what `looking` last said
        self._desk = desk
        self._family: str | None = None
        self._calibrations: dict[str, Calibration] = {}
        self._check: Check | None = None
        self._watch: Watch | None = None
        self._job: Job | None = None
        self._wanted = self._begun = self._typing = False
        self._examples: list[bytes] = []
        self._stop = desk.sensor_changed.connect(self._follow)
        self._follow()

    @property
    def judging(self) -> bool:
        return self._check is not None

    @property
    def head_down_only(self) -> bool:
        return self._check is not None and self._check.head_down_only

    @property
    def caption(self) -> str:
        if not self._desk.sensor:
            return ""
        if not self.judging:
            return "Hints only: calibrate to count looks"
        if self.astray:
            return "The signal has changed: calibrate again to count looks"
        return "Counting head-down looks only" if self.head_down_only else "Counting looks"

    def begin(self) -> None:
        """A prompt is shown. The time until its first key gives the reference posture."""
        self._wanted, self._begun, self._typing = True, True, False
        if self._watch:
            self._watch.tell(Begin(now()))
        else:
            self._open()

    def rest(self) -> None:
        """Nothing is being typed. A camera is let go; glasses stay, since they are slow to connect."""
        self._typing = self._begun = False
        if self._family == messages.CAMERA:
            self._wanted = False
            self._shut()

    def dispute(self, numbers: Iterable[int]) -> None:
        """These key presses were no look. They teach the model, if its check still passes with them."""
        if self._watch and self.judging:
            self._watch.tell(Dispute(tuple(numbers)))

    def close(self) -> None:
        self._stop()
        self._shut()
        if self._job:
            self._job.cancel()

    def _follow(self) -> None:
        if self._job:
            self._job.cancel()
        self._examples.clear()
        self._family = FAMILIES.get(kind_of(self._desk.sensor or ""))
        self._reload()

    def _reload(self) -> None:
        found = kept.in_force(self._desk.store, self._desk.learner.id) if self._desk.sensor else {}
        self._calibrations = {family: each for family, each in found.items() if each.passed}
        self._shut()
        if self._wanted:
            self._open()
        self._use(self._family)

    def _use(self, family: str | None) -> None:
        self._family, self._check, self.astray = family, None, False
        if calibration := self._calibrations.get(family or ""):
            if not kept.is_outdated(calibration):
                self._check = kept.summary_of(calibration).check
            elif not (self._job and self._job.running):
                self._fit(calibration, [], self._renewed)
        self.changed.emit()

    def _open(self) -> None:
        if spec := self._desk.sensor:
            models = {
                family: self._desk.store.calibrations.model(each.number)
                for family, each in self._calibrations.items()
                if not kept.is_outdated(each)
            }
            start = partial(start_recogniser, models, FAMILIES.get(kind_of(spec)))
            self._watch = self._desk.sensing.watch(spec, start, self._take)

    def _shut(self) -> None:
        if self._watch:
            self._watch.close()
            self._watch = None
            self._take(Looking(None))

    def _take(self, event: object) -> None:
        match event:
            case Judged(number, looked):
                self._typing = self._begun
                if self.judging:
                    self.judged.emit(number, looked)
            case Looking(down):
                self.down = down
                self.looking.emit(down)
                if down and self._typing:
                    self.glanced.emit()
            case Sensed(family):
                self._use(family)
            case Astray(astray):
                self.astray = astray and self.judging
                self.changed.emit()
            case Example(recording):
                self._examples.append(recording)
                self._learn()

    def _learn(self) -> None:
        calibration = self._calibrations.get(self._family or "")
        if calibration and self._examples and not (self._job and self._job.running):
            examples, self._examples = self._examples, []
            if kept.summary_of(calibration).disputes < MOST_DISPUTES:
                self._fit(calibration, examples, self._learnt)

    def _fit(
        self, calibration: Calibration, added: list[bytes], then: Callable[[Calibration, kept.Fitted], None]
    ) -> None:
        earlier = self._desk.store.calibrations.recording(calibration.number)
        self._job = Job(self._desk.loop, partial(kept.fit, earlier, added), partial(then, calibration))

    def _renewed(self, calibration: Calibration, fitted: kept.Fitted) -> None:
        self._desk.save(lambda store: kept.renew(store, calibration.number, fitted), lambda _: self._reload())

    def _learnt(self, calibration: Calibration, fitted: kept.Fitted) -> None:
        if not fitted.summary.check.passed:
            self._learn()
            return
        learner_id = self._desk.learner.id
        self._desk.save(lambda store: kept.keep(store, learner_id, calibration.sensor, fitted), self._swap)

    def _swap(self, number: int) -> None:
        """Use a model that was taught by a dispute, without losing the sitting's reference posture."""
        found = kept.in_force(self._desk.store, self._desk.learner.id).get(self._family or "")
        if found and found.number == number:
            self._calibrations[found.sensor] = found
            self._use(found.sensor)
            if self._watch:
                self._watch.tell(messages.Retaught(self._desk.store.calibrations.model(number)))
        self._learn()
