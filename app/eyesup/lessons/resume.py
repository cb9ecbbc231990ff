"""Picks the course up from the store, counting any attempts that arrived from elsewhere."""

from collections.abc import Iterable

from eyesup.keyboard.layout import Layout
from eyesup.lessons.course import Course
from eyesup.lessons.history import Result
from eyesup.lessons.place import Place
from eyesup.lessons.placement import place_by
from eyesup.practice.strokes import PACKED, unpack
from eyesup.records.attempts import Summary

LATEST_ATTEMPTS = 400
# What is read back, so that a start takes no longer after years of practice.
KNOWN_STROKES, NEW_STROKES = 6000, 30_000
PLACING_ATTEMPTS = 50


def resume(layout: Layout, place: Place, goal_wpm: float | None, summaries: Iterable[Summary]) -> Course:
    """`summaries` are the learner's latest attempts, oldest first."""
    course = Course(layout, place, goal_wpm)
    results = _results(layout, place, summaries)
    if not place.seen_s:
        place_by(course, [result for result in results if result.kind != "course"][:PLACING_ATTEMPTS])
    for result in results:
        if result.started_s > place.seen_s:
            course.take(result)
        else:
            course.history.add(result)
    return course


def _results(layout: Layout, place: Place, summaries: Iterable[Summary]) -> list[Result]:
    results, count = [], 0
    for found in reversed(list(summaries)):
        if count >= (NEW_STROKES if found.started_s > place.seen_s else KNOWN_STROKES):
            break
        if found.input == "keys" and found.layout in (None, layout.name):
            count += len(found.strokes) // PACKED.size
            results.append(Result(found.kind, found.started_s, found.measures, unpack(found.strokes)))
    return results[::-1]
