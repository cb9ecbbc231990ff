"""Puts simulated learners through the course: `python -m eyesup.evaluation.course`."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import median

from eyesup.keyboard.layout import load_layout
from eyesup.lessons.composer import ANY_WORD, Composer
from eyesup.lessons.course import Course
from eyesup.lessons.history import Result
from eyesup.lessons.place import Place
from eyesup.lessons.planner import Planner
from eyesup.practice.measures import measure
from eyesup.practice.strokes import strokes
from eyesup.simulation.learner import SimulatedLearner

BETWEEN_EXERCISES_S = 20
GIVING_UP_MINUTES = 3000
COUNTED_EXERCISES = 12
SITTING_MINUTES = 20
LEARNERS, FIRST_SEED = 15, 700_000  # tuning and the tests use seeds under 10,000
KINDS_OF_LEARNER = {  # WPM and miss rate on practised keys, weak keys, and the look rate on a new key
    "child": (10, 0.04, 0, None),
    "child who looks, with a sensor": (10, 0.04, 0, 0.9),
    "child with two weak keys": (10, 0.04, 2, None),
    "careless child": (10, 0.08, 0, None),
    "adult beginner": (22, 0.03, 0, None),
    "adult with three weak keys": (22, 0.03, 3, None),
}


def practise(course: Course, learner: SimulatedLearner, seed: int) -> Iterator[tuple[str, float]]:
    """Type course exercises without end. Yields each text with the minutes spent so far."""
    planner, seconds = Planner(course, seed=seed), 0.0
    while True:
        text = planner.exercise("course").text
        attempt = learner.type(text, "course")
        measures = measure(attempt)
        sitting = seconds // (60 * SITTING_MINUTES)
        seconds += measures.seconds + BETWEEN_EXERCISES_S
        if seconds // (60 * SITTING_MINUTES) > sitting:
            learner.rest()
        course.take(Result("course", seconds, measures, strokes(attempt)))
        yield text, seconds / 60


def minutes_until(
    goals: Sequence[Callable[[Course], bool]], kind: str, seed: int, layout: str = "us"
) -> list[float]:
    """How long a new learner who never skips takes to reach each goal; infinite if they are stuck."""
    course, rng = Course(load_layout(layout), Place()), Random(seed)
    wpm, miss_rate, weak, look_rate = KINDS_OF_LEARNER[kind]
    learner = SimulatedLearner(
        wpm, miss_rate, rng, "".join(rng.sample(course.layout.letters, weak)), look_rate
    )
    exercises, minutes, found = practise(course, learner, seed), 0.0, []
    for goal in goals:
        while not goal(course) and minutes < GIVING_UP_MINUTES:
            _, minutes = next(exercises)
        found.append(minutes if goal(course) else float("inf"))
    return found


def passed_all_letters(course: Course) -> bool:
    return course.place.passed.keys() >= set(course.layout.letters)


def passed_everything(course: Course) -> bool:
    return not course.focus


def emphasis_on(weak_keys: str, seed: int) -> dict[str, float]:
    """How many times as often each planted weak key comes as in unweighted text of the same letters.

    It is counted in the exercises after the last letter passes, where capitals and marks compete for words.
    """
    course = Course(load_layout("us"), Place())
    exercises = practise(course, SimulatedLearner(22, 0.03, Random(seed), weak_keys), seed)
    while not passed_all_letters(course):
        next(exercises)
    text = " ".join(next(exercises)[0] for _ in range(COUNTED_EXERCISES))
    plain = Composer(course.layout, course.layout.letters, (), Random(seed)).text({ANY_WORD: 1}, 20_000)
    return {key: text.count(key) / len(text) / (plain.count(key) / len(plain)) for key in weak_keys}


def main() -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + LEARNERS)
    print(f"Simulated learners, {LEARNERS} of each kind. Minutes: median (slowest).")
    for kind in KINDS_OF_LEARNER:
        goals = (passed_all_letters, passed_everything)
        runs = [minutes_until(goals, kind, seed) for seed in seeds]
        for goal, minutes in zip(goals, zip(*runs, strict=True), strict=True):
            print(f"{kind}, {goal.__name__}: {median(minutes):.0f} ({max(minutes):.0f})")
    letters = load_layout("us").letters
    plantings = {
        "each letter alone": list(letters),
        "three random letters": ["".join(Random(seed).sample(letters, 3)) for seed in seeds],
        "e, t and a together": ["eta"] * 3,
    }
    for name, planted in plantings.items():
        found = (emphasis_on(keys, seed) for seed, keys in enumerate(planted, FIRST_SEED))
        ratios = sorted((ratio, key) for ratios in found for key, ratio in ratios.items())
        twice = sum(ratio >= 2 for ratio, _ in ratios)
        print(
            f"{name}: {twice} of {len(ratios)} keys twice as often; "
            f"median {median(ratio for ratio, _ in ratios):.1f}, least {ratios[0][0]:.1f} ({ratios[0][1]})"
        )


if __name__ == "__main__":
    main()
