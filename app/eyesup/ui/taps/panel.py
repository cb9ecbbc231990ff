"""The card on the Devices screen that turns tap commands on and sets them up."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from eyesup.devices.device import State
from eyesup.tutor.desk import Command
from eyesup.ui import theme
from eyesup.ui.panels import Card, setting
from eyesup.ui.taps.live import LiveView
from eyesup.ui.taps.phone import AddressRow, PhoneGuide
from eyesup.ui.taps.wizard import TapWizard
from eyesup.ui.taps.wording import command_titles, gesture_title
from eyesup.ui.widgets import (
    Tone,
    add,
    button,
    choice,
    clear,
    column,
    holder,
    label,
    listen,
    set_tone,
    toggle,
)
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

TONES: dict[State, Tone] = {State.CONNECTED: "good", State.DISCONNECTED: "warning"}


class TapsPanel(Card):
    def __init__(self, window: "Window") -> None:
        super().__init__("")
        self._taps = taps = window.taps
        self.switch = toggle(tr("Use taps"), False, lambda on: taps.change(on=on))
        self._sources = {"phone": tr("A phone beside the keyboard"), "glasses": tr("The glasses")}
        self.source = choice(tr("What to tap"), self._sources, "", lambda source: taps.change(source=source))
        self.source.setFixedWidth(theme.FIELD_WIDTH)
        self.guide, self.address, self.status = PhoneGuide(), AddressRow(taps), label(wrap=True)
        self.live, self.verdict = LiveView(taps), label(role="muted")
        self.calibrate = button(tr("Calibrate…"), lambda: window.push(TapWizard(window)))
        self._commands = column()
        self._details = holder(
            column(
                setting(tr("What to tap"), "", self.source),
                self.guide,
                self.address,
                self.status,
                self.live,
                self._commands,
                setting(tr("Calibration"), "", self.verdict, self.calibrate),
            )
        )
        purpose = tr("Restart, skip or pause with a double or triple tap, and never look down.")
        add(self.body, setting(tr("Tap commands"), purpose, self.switch), self._details)
        listen(self, taps.changed, self._refresh)
        listen(self, taps.status_changed, self._show_status)
        self._refresh()

    def _refresh(self) -> None:
        taps, settings = self._taps, self._taps.settings
        self.switch.setChecked(settings.on)
        self.source.setCurrentIndex(list(self._sources).index(settings.source))
        self._details.setVisible(settings.on)
        self.address.setVisible(settings.source == "phone")
        passed = tr("Passed: {check.caught} of {check.taps} taps caught")
        self.verdict.setText(passed.format(check=taps.check) if taps.check else tr("Not calibrated"))
        clear(self._commands)
        before: QWidget = self.address.connect_button
        for count, place in taps.gestures():
            title, nothing = gesture_title(count, place), tr("As any double tap") if place else tr("Nothing")
            options: dict[Command | None, str] = {None: nothing, **command_titles()}
            box = choice(title, options, taps.command_of(count, place), partial(taps.assign, count, place))
            box.setFixedWidth(theme.FIELD_WIDTH)
            add(self._commands, setting(title, "", box))
            self.setTabOrder(before, before := box)
        self._show_status()

    def _show_status(self) -> None:
        status, phone = self._taps.status, self._taps.settings.source == "phone"
        connected = status.state is State.CONNECTED
        names = {State.CONNECTED: tr("Connected"), State.CONNECTING: tr("Connecting")}
        self.status.setText(
            ". ".join(filter(None, (names.get(status.state, tr("Not connected")), status.message)))
        )
        set_tone(self.status, TONES.get(status.state, ""))
        self.guide.setVisible(phone and not connected)
        self.live.setVisible(connected)
        self.calibrate.setEnabled(connected)
