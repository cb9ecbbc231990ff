"""How a calibration's check is put in plain words."""

from eyesup.calibration.check import Check
from eyesup.practice.interval import wilson
from eyesup.ui.wording import percent, tr


def counts(check: Check) -> str:
    text = tr("Caught {caught} of {looks} looks, wrongly flagged {flagged} of {honest}.")
    return text.format(caught=check.caught, looks=check.looks, flagged=check.flagged, honest=check.honest)


def share(count: int, total: int) -> tuple[str, str]:
    """The count, and the range in which its true rate lies 19 times in 20."""
    low, high = map(percent, (round(end, 6) for end in wilson(count, total)))
    likely = tr("likely {low} to {high}").format(low=low, high=high) if total else tr("not tried")
    return tr("{count} of {total}").format(count=count, total=total), likely
