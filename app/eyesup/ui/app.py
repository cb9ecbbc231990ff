"""Makes the window, runs it, and closes everything after it."""

import gc
import signal
import sys
from collections.abc import Callable

from PySide6.QtWidgets import QApplication

from eyesup.records.database import StoreDamaged, check_if_suspect
from eyesup.records.store import store_path
from eyesup.tutor.desk import Desk
from eyesup.ui.loop import QtLoop
from eyesup.ui.rail import PLACES
from eyesup.ui.window import Window

SETTLE_S = 0.1  # by then the first lesson has been painted


def application() -> QApplication:
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setApplicationName("eyesup")
    app.setDesktopFileName("eyesup")
    return app


def make_window(learner: str | None = None, seed: int | None = None) -> Window:
    """A window that is shown on a lesson and has asked nothing. `close_window` ends it."""
    application()
    window = Window(Desk(QtLoop(), learner), seed)
    window.show_screen("practice")
    window.show()
    window.settle(ask=False)
    return window


def close_window(window: Window) -> None:
    window.close()
    window.desk.close()
    assert isinstance(window.desk.loop, QtLoop)
    window.desk.loop.stop()


def run(
    learner: str | None = None, seed: int | None = None, prepare: Callable[[Window], None] | None = None
) -> None:
    """With `prepare`, which sets up a lesson, the window opens straight on that."""
    app = application()
    desk = open_desk(learner)
    try:
        window = Window(desk, seed)
        if prepare:
            prepare(window)
    except BaseException:
        desk.close()
        raise
    start = desk.settings.start_screen
    window.show_screen(start if start in PLACES and not prepare else "practice")
    window.show()
    window.activateWindow()
    sys.excepthook = lambda _, error, __: _report(window, error)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would hold it back; the draft survives
    desk.loop.later(SETTLE_S, lambda: _settle(window, ask=not prepare))
    gc.enable()
    try:
        app.exec()
    finally:
        sys.excepthook = sys.__excepthook__
        close_window(window)


def open_desk(learner: str | None) -> Desk:
    """The desk, after offering the last backup if the store is damaged."""
    try:
        check_if_suspect(store_path())
        return Desk(QtLoop(), learner)
    except StoreDamaged:
        from eyesup.ui.trouble import offer_recovery

        if not offer_recovery():
            raise
        return Desk(QtLoop(), learner)


def _settle(window: Window, *, ask: bool) -> None:
    import rapidfuzz.distance  # noqa: F401  # so that no key waits for it

    window.settle(ask=ask)
    window.desk.back_up()
    keep_collections_short(window)


def keep_collections_short(window: Window) -> None:
    """Hide what has been imported from the garbage collector, as walking it all would delay a key.

    Screens import more. Hiding only then puts a bound on the garbage that is hidden along with it.
    """
    modules = 0

    def freeze_if_grown() -> None:
        nonlocal modules
        if len(sys.modules) > modules:
            modules = len(sys.modules)
            gc.freeze()

    freeze_if_grown()
    window.moved.connect(freeze_if_grown)


def _report(window: Window, error: BaseException) -> None:
    from eyesup.ui.trouble import report

    report(window, error)
