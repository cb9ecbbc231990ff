"""Makes TapNet's training examples from recordings, and trains the network that ships."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import ortho_group

from eyesup.calibration.taps.marks import MATCH_S, nearest, peaks
from eyesup.calibration.taps.training import Examples, Schedule, train
from eyesup.evaluation.taps.corpus import Take
from eyesup.recognition.layers import Weights
from eyesup.recognition.taps.gate import Motion, impulses
from eyesup.recognition.taps.gestures import MAX_GAP_S, MIN_GAP_S
from eyesup.recognition.taps.labels import ANY_TAP, NO_TAP, labelled_heads
from eyesup.recognition.taps.vector import POINTS, Inputs, inputs
from eyesup.signals.block import Floats
from eyesup.simulation import taps as simulated

SCHEDULE = Schedule(rounds=6, rate=3e-3, dropout=0.15, noise=0.15)
RATES_HZ = (50, 50, 50, 50, 100, 100, 208, 416)
ONLY_Z = np.diag([0.0, 0.0, 1.0])
SCENES, GROUPS = 450, 16  # of spliced taps, and the groups of one to three taps in each
MADE_UP_SHARE = 0.12  # of scenes: the real taps are nearly all on one phone, and none is on glasses
NO_TAP_PLAYS, NO_TAPS_A_SET = 14, 5000


def marked_taps(takes: Sequence[Take]) -> Examples:
    found = [(take, peaks(take.motion, take.motion.times[take.marks])) for take in takes if len(take.marks)]
    return Examples.join(
        [Examples(inputs(take.motion, rows, take.form), take.labels) for take, rows in found]
    )


def _labelled(motion: Motion, taps_s: Floats) -> Examples:
    """Every impulse. Those that ring after a tap are no taps."""
    rows, _ = impulses(motion)
    which, distance_s = nearest(taps_s, motion.times[rows])
    labels = np.tile(NO_TAP, (len(rows), 1))
    labels[which[distance_s <= MATCH_S]] = ANY_TAP
    return Examples(inputs(motion, rows), labels)


def _another_sensor(motion: Motion, gain: float, random: np.random.Generator) -> Motion:
    """At another rate, and often with other axes: a tap on glasses may come from any side."""
    axes = (np.eye(3), ONLY_Z, ortho_group.rvs(3, random_state=random))[random.choice(3, p=(0.45, 0.15, 0.4))]
    rate_hz, averaged = random.choice(RATES_HZ), random.random() < 0.3
    played = simulated.resampled(motion, rate_hz * (1 + averaged), random.random())
    gain *= random.choice((1, -1), p=(0.75, 0.25))  # a tap on the other face
    return simulated.turned(simulated.averaged_in_pairs(played) if averaged else played, gain * axes)


def _scene(tapped: list[tuple[Motion, int]], random: np.random.Generator) -> Examples:
    """Taps in ones, twos and threes, since no data set has a real double tap."""
    gaps_s = random.uniform(MIN_GAP_S + 0.03, MAX_GAP_S, (GROUPS, 3))
    gaps_s[:, 0] += 0.7
    taps_s = np.cumsum(gaps_s[np.arange(3) <= random.choice(3, (GROUPS, 1), p=(0.1, 0.6, 0.3))])
    times = np.arange(0, taps_s[-1] + 0.5, 1 / max(RATES_HZ))
    still = Motion(times, random.normal(0, random.uniform(0.01, 0.2), (len(times), 6)))
    shapes = random.uniform((0.02, 0.08, 0.001), (0.15, 0.34, 0.05), (len(taps_s), 3))
    cuts = [simulated.cut(*tapped[random.integers(len(tapped))], *shape) for shape in shapes]
    cuts = [simulated.made_up(random) for _ in cuts] if random.random() < MADE_UP_SHARE else cuts
    scene = simulated.spliced(still, zip(taps_s, cuts, strict=True))
    return _labelled(_another_sensor(scene, np.exp(random.triangular(-0.6, 0, 1.8)), random), taps_s)


def event_examples(takes: Sequence[Take]) -> Examples:
    random = np.random.default_rng(0)
    marked = [take for take in takes if len(take.marks)]
    tapped = [
        (take.motion, row) for take in marked for row in peaks(take.motion, take.motion.times[take.marks])
    ]
    parts = [_scene(tapped, random) for _ in range(SCENES)]
    for take in marked * 2:
        found = _labelled(_another_sensor(take.motion, 1.0, random), take.motion.times[take.marks])
        parts.append(found.rows(found.labels[:, 0] == 1))
    untapped = [take for take in takes if not len(take.marks) and not take.typing]
    for source in dict.fromkeys(take.source for take in untapped):
        plays = [take.motion for take in untapped if take.source == source] * NO_TAP_PLAYS
        played = (_another_sensor(motion, np.exp(random.uniform(0, 1.3)), random) for motion in plays)
        found = Examples.join([_labelled(motion, np.zeros(0)) for motion in played])
        parts.append(found.rows(random.permutation(found.size)[:NO_TAPS_A_SET]))
    return _with_any_gyroscope(Examples.join(parts), random)


def _with_any_gyroscope(examples: Examples, random: np.random.Generator) -> Examples:
    """Deal the gyroscope's half out at random. Each set has its own kind, which gives the answer away."""
    signal = examples.inputs.signal.copy()
    signal[:, 3 * POINTS :] = random.permutation(signal[:, 3 * POINTS :]) * (
        random.random((len(signal), 1)) < 0.7
    )
    return Examples(Inputs(signal, examples.inputs.side), examples.labels)


def labelled(takes: Sequence[Take]) -> list[str]:
    """The heads that these recordings can teach. A tap's ringing is no tap, so any tap teaches the event."""
    return ["event", *labelled_heads(np.concatenate([take.labels for take in takes]))]


def train_on(takes: Sequence[Take], heads: Sequence[str]) -> Weights:
    events = event_examples(takes) if "event" in heads else Examples.join([])
    return train(marked_taps([take for take in takes if not take.one_axis]), events, heads, SCHEDULE)
