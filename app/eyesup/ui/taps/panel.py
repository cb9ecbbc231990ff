"""The tab of the Devices screen that turns tap commands on and sets them up."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QWidget

from eyesup.devices.device import State
from eyesup.tutor.desk import Command
from eyesup.ui import theme
from eyesup.ui.panels import Card, Empty, setting
from eyesup.ui.taps.live import LiveView
from eyesup.ui.taps.phone import AddressRow, PhoneGuide
from eyesup.ui.taps.wizard import TapWizard
from eyesup.ui.taps.wording import command_titles, gesture_title
from eyesup.ui.widgets import (
    STRETCH,
    Tone,
    add,
    button,
    choice,
    clear,
    column,
    holder,
    label,
    listen,
    row,
    set_tone,
    toggle,
)
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

TONES: dict[State, Tone] = {State.CONNECTED: "good", State.DISCONNECTED: "warning"}


class TapsPanel(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._taps = taps = window.taps
        self.switch = toggle(tr("Use taps"), False, lambda on: taps.change(on=on))
        self._sources = {"phone": tr("A phone"), "glasses": tr("The glasses")}
        self.source = choice(tr("What to tap"), self._sources, "", lambda source: taps.change(source=source))
        self.guide, self.address, self.status = PhoneGuide(), AddressRow(taps), label(wrap=True)
        self.live, self.verdict = LiveView(taps), label(role="muted", wrap=True)
        self.calibrate = button(tr("Calibrate…"), lambda: window.push(TapWizard(window)), icon="target")
        self.boxes: dict[tuple[int, str], QComboBox] = {}
        self._commands = column(spacing=theme.S)
        purpose = tr("Restart, skip or pause with a double or triple tap, and never look down.")
        link = Card("", setting(tr("Tap commands"), purpose, self.source, self.switch))
        add(link.body, self.guide, self.address, self.status)
        advice = tr(
            "Turn on “Use taps” to give commands by tapping the glasses, or a phone beside the keyboard."
        )
        self._empty, self._details = Empty("phone", tr("Taps are off"), advice), self._make_details()
        self.setLayout(column(link, self._empty, self._details))
        listen(self, taps.changed, self._refresh)
        listen(self, taps.status_changed, self._show_status)
        self._refresh()

    def _make_details(self) -> QWidget:
        foot = row(self.calibrate)
        foot.insertWidget(0, self.verdict, 1)
        veto = label(tr("Single taps, and taps made while you type, do nothing."), "small", wrap=True)
        cards = row()
        cards.addWidget(Card("", self.live, STRETCH, foot), 1)
        cards.addWidget(Card(tr("Commands"), self._commands, STRETCH, veto), 1)
        return holder(cards)

    def _refresh(self) -> None:
        taps, settings = self._taps, self._taps.settings
        self.switch.setChecked(settings.on)
        self.source.setCurrentIndex(list(self._sources).index(settings.source))
        self._empty.setVisible(not settings.on)
        for widget in (self.status, self._details):
            widget.setVisible(settings.on)
        self.address.setVisible(settings.on and settings.source == "phone")
        passed = tr("Calibrated: {check.caught} of {check.taps} taps caught")
        self.verdict.setText(passed.format(check=taps.check) if taps.check else tr("Not calibrated"))
        self._list_commands()
        self._show_status()

    def _list_commands(self) -> None:
        clear(self._commands)
        self.boxes = {}
        before: QWidget = self.calibrate
        for count, place in self._taps.gestures():
            title = gesture_title(count, place)
            options: dict[Command | None, str] = {None: tr("As any double tap") if place else tr("Nothing")}
            options.update(command_titles().items())
            assign = partial(self._taps.assign, count, place)
            box = self.boxes[count, place] = choice(
                title, options, self._taps.command_of(count, place), assign
            )
            line = row(box)
            line.insertWidget(0, label(title, "strong", wrap=True), 1)
            add(self._commands, line)
            self.setTabOrder(before, before := box)

    def _show_status(self) -> None:
        status, phone = self._taps.status, self._taps.settings.source == "phone"
        connected = status.state is State.CONNECTED
        names = {State.CONNECTED: tr("Connected"), State.CONNECTING: tr("Connecting")}
        self.status.setText(
            ". ".join(filter(None, (names.get(status.state, tr("Not connected")), status.message)))
        )
        set_tone(self.status, TONES.get(status.state, ""))
        self.guide.setVisible(phone and self._taps.settings.on and not connected)
        self.calibrate.setEnabled(connected)
