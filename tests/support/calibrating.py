"""Takes a learner through the glance wizard in a real window."""

import time

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from eyesup.ui.calibration.wizard import GlanceWizard

KEY_S = 0.06


def calibrate(window, look, *, finish=True):
    """Calibrate `desk.sensor`, and return the wizard's Check. It takes 40 s or so, mostly spent waiting.

    `look(down)` moves the wearer's head, at least a second before the keys that it is for. Without
    `finish`, the wizard stays open at its verdict as `window.pages[-1]`.
    """
    if not (window.pages and isinstance(window.pages[-1], GlanceWizard)):
        window.push(GlanceWizard(window))
    wizard = window.pages[-1]
    while wizard.step is not wizard.cues:
        wait_until(wizard.next_button.isEnabled)
        wizard.next_button.click()
    cued = wizard.cues.view.round
    look(False)
    wait_until(lambda: cued.script)
    while cue := cued.cue:
        look(cue.kind.looks)
        while cued.cue is cue:
            wait_until(lambda: cued.open)
            wait(KEY_S)
            QTest.keyClicks(wizard.cues.view, cue.text[cued.script.typed])
    wait(0.4)
    look(False)
    wait_until(lambda: wizard.verdict.check)
    check = wizard.verdict.check
    wait_until(lambda: window.glances.judging == check.passed)
    if finish:
        wizard.next_button.click()
        wizard.next_button.click()
    return check


def wait_until(condition, timeout_s=120):
    deadline = time.monotonic() + timeout_s
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        wait(0.01)


def wait(seconds):
    """Unlike QTest.qWait, this lets the other threads run."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        time.sleep(0.01)
        QApplication.processEvents()
