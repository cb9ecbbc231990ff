"""Tells the learner, in words, what the course has given them and what it still asks for."""

from eyesup.lessons.course import PATIENCE, Course, Standing
from eyesup.lessons.place import Place
from eyesup.practice.measures import RECORD_ACCURACY, Measures

MOST_NAMED = 2  # gates whose standing is spelt out after an exercise
AFTER_COVERED = "Progress now tells the keys that you cannot find from those that you look at out of habit."


def spaced(keys: str) -> str:
    return " ".join(keys)


def missing(course: Course, standing: Standing) -> str:
    """What keeps some keys from passing, such as "4 more strokes, 95% accuracy (now 88%)"."""
    parts = []
    if standing.too_few:
        count = standing.needed - standing.samples
        eyes_up = " without looking" if course.history.was_looked_at(standing.keys) else ""
        parts.append(f"{count} more stroke{'s' if count > 1 else ''}{eyes_up}")
    if standing.inaccurate:
        parts.append(f"{standing.needed_accuracy:.0%} accuracy (now {int(100 * (standing.accuracy or 0))}%)")
    if standing.slow:
        parts.append(f"{standing.goal_wpm:g} WPM (now {int(10 * (standing.wpm or 0)) / 10:g})")
    return ", ".join(parts) or f"one more exercise at {RECORD_ACCURACY:.0%} accuracy"


def earned(before: Place, course: Course) -> list[str]:
    """What has changed since an earlier place."""
    was = Course(course.layout, before, course.fixed_goal_wpm)
    passed = "".join(
        key for key in course.unlocked if key in course.place.passed.keys() - before.passed.keys()
    )
    remarks = [f"Passed: {spaced(passed)}"] if passed else []
    if unlocked := course.unlocked[len(was.unlocked) :]:
        remarks.append(f"Unlocked: {spaced(course.open_steps[-1].keys)}")
    elif passed and not course.focus:
        remarks.append("You have finished the course. It now gives you prose, and drills any key that slips.")
    if course.goal_wpm != was.goal_wpm and (unlocked or before.goal_wpm):
        remarks.append(f"Your speed goal is now {course.goal_wpm:g} WPM.")
    return remarks


def placed(course: Course, measures: Measures) -> str:
    where = f"You start at step {len(course.open_steps)} of {len(course.steps)}."
    if measures.can_earn:
        return where
    return f"{where} Skipping ahead takes {RECORD_ACCURACY:.0%} accuracy; the test is under Lessons."


def still_needed(course: Course, measures: Measures) -> list[str]:
    if not course.focus:
        return []
    remarks = []
    if not measures.can_earn:
        remarks.append(f"Keys pass in an exercise with {RECORD_ACCURACY:.0%} accuracy. Slow down a little.")
    for gate in course.focus[:MOST_NAMED]:
        remarks.append(f"To pass {spaced(gate)}: {missing(course, course.standing(gate))}.")
    if course.place.tries >= 3 * PATIENCE and course.next_step:
        remarks.append("You can skip this step on the course map, and pass it later.")
    return remarks
