"""Moves a learner who can already type past the steps that they do not need."""

from collections.abc import Sequence

from eyesup.lessons.course import Course
from eyesup.lessons.history import Result
from eyesup.lessons.steps import Stage
from eyesup.practice import skill

NOVICE_WPM, COMPETENT_WPM = 10, 25  # between these, the share of letters skipped grows from none to all
MOST_UNKNOWN = 2  # letters that may be left to learn along the way
FEWEST_STROKES = 100


def place_by(course: Course, results: Sequence[Result]) -> None:
    """Pass the letters that these attempts show to be known by touch."""
    results = [result for result in results if result.measures.can_earn and result.kind != "text"]
    strokes = [stroke._replace(key=stroke.key.lower()) for result in results for stroke in result.strokes]
    seconds = sum(result.measures.seconds for result in results)
    if len(strokes) < FEWEST_STROKES or not seconds:
        return
    keys = skill.by_key(strokes)
    whole = skill.overall(keys.values())
    wpm = 12 * sum(result.measures.timed for result in results) / seconds
    wpm *= 1 - whole.looks / max(whole.measured, 1)
    course.start_goal(wpm)
    letter_steps = [step for step in course.steps if step.stage is Stage.LETTERS]
    reach = round(len(letter_steps) * (wpm - NOVICE_WPM) / (COMPETENT_WPM - NOVICE_WPM))
    unknown = 0
    for index, step in enumerate(letter_steps[: max(reach, 0)], 1):
        known = "".join(key for key in step.keys if key in keys and _is_known(keys[key]))
        unknown += len(step.keys) - len(known)
        if unknown > MOST_UNKNOWN:
            return
        if known:
            course.award(known, results[-1].started_s)
            while len(course.open_steps) <= index:
                course.unlock_next()


def _is_known(totals: skill.Totals) -> bool:
    return 2 * (totals.misses + totals.looks) < totals.samples
