"""The names of gestures, places and commands."""

from eyesup.tutor.desk import Command
from eyesup.ui.wording import tr


def place_title(place: str) -> str:
    return {
        "top-left": tr("top left corner"),
        "top-right": tr("top right corner"),
        "bottom-left": tr("bottom left corner"),
        "bottom-right": tr("bottom right corner"),
        "left": tr("left side"),
        "right": tr("right side"),
    }.get(place, place)


def gesture_title(count: int, place: str = "") -> str:
    names = {1: tr("Single tap"), 2: tr("Double tap"), 3: tr("Triple tap")}
    name = names.get(count) or tr("{count} taps").format(count=count)
    return f"{name}, {place_title(place)}" if place else name


def command_titles() -> dict[Command, str]:
    return {
        Command.RESTART: tr("Restart the exercise"),
        Command.NEXT: tr("Next exercise"),
        Command.PAUSE: tr("Pause"),
        Command.RECENTRE: tr("Recentre the pointer"),
        Command.NEXT_CANDIDATE: tr("Next word candidate"),
        Command.ACCEPT_CANDIDATE: tr("Accept the candidate"),
    }
