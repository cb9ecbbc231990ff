"""Setting up a phone: the QR code of our experiment, and the field for its address."""

from PySide6.QtGui import QPixmap, QShowEvent
from PySide6.QtWidgets import QWidget

from eyesup.devices.phone.address import EXAMPLE, parse_address
from eyesup.devices.phone.experiment import qr_png
from eyesup.errors import UserError
from eyesup.tutor.taps import Taps
from eyesup.ui import theme
from eyesup.ui.panels import setting
from eyesup.ui.widgets import STRETCH, button, column, field, label, listen, row
from eyesup.ui.wording import tr

MODULE_PX = 3


class PhoneGuide(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.code = label()
        self.code.setAccessibleName(tr("QR code of the Eyes Up experiment for phyphox"))
        steps = (
            tr("Install the free app phyphox, and join the same network as this computer."),
            tr("In phyphox press +, choose “Add experiment from QR code”, and scan this."),
            tr("In the experiment's menu, turn on “Allow remote access”."),
            tr("Enter the address that the phone shows, and lay it beside the keyboard."),
        )
        lines = [label(f"{number}.  {step}", wrap=True) for number, step in enumerate(steps, 1)]
        warning = label(
            tr("While remote access is on, anyone on the network can read the phone's motion."),
            "small",
            wrap=True,
        )
        line = row(self.code, spacing=theme.L)
        line.addLayout(column(STRETCH, *lines, warning, STRETCH), 1)
        self.setLayout(line)

    def showEvent(self, event: QShowEvent) -> None:
        if self.code.pixmap().isNull():
            modules, scale = QPixmap(), round(MODULE_PX * self.devicePixelRatio())
            modules.loadFromData(qr_png())
            picture = modules.scaled(modules.size() * scale)
            picture.setDevicePixelRatio(self.devicePixelRatio())
            self.code.setPixmap(picture)


class AddressRow(QWidget):
    def __init__(self, taps: Taps) -> None:
        super().__init__()
        self._taps = taps
        self.field = field(tr("The phone's address"), hint=EXAMPLE)
        self.field.setFixedWidth(theme.FIELD_WIDTH)
        self.field.returnPressed.connect(self._connect)
        self.fault = label(tone="danger", wrap=True)
        self.connect_button = button(tr("Connect"), self._connect)
        line = setting(tr("Address"), tr("As phyphox shows it."), self.field, self.connect_button)
        self.setLayout(column(line, self.fault, spacing=theme.XS))
        listen(self, taps.changed, self._reset)
        self._reset()

    def _reset(self) -> None:
        self.field.setText(self._taps.settings.address)
        self.fault.hide()

    def _connect(self) -> None:
        try:
            self._taps.change(address=str(parse_address(self.field.text())))
        except UserError as error:
            self.fault.setText(str(error))
            self.fault.show()
