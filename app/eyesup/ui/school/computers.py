"""The page that joins this computer to others: by a class folder, a server, or files carried by hand."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from eyesup.errors import UserError
from eyesup.exchange.link import FILE_NAME, Link, read_link, write_link
from eyesup.records import classes
from eyesup.tutor.school_jobs import connect, with_store
from eyesup.ui import dialogs, theme
from eyesup.ui.panels import Card, JobBar, setting
from eyesup.ui.school import actions, errands
from eyesup.ui.school.forms import Page, captioned, hint
from eyesup.ui.school.gate import choose_passphrase, secret_field
from eyesup.ui.widgets import (
    STRETCH,
    Tone,
    add,
    button,
    centred,
    column,
    field,
    label,
    listen,
    row,
    scrolling,
    set_tone,
)
from eyesup.ui.wording import tr

if TYPE_CHECKING:
    from eyesup.ui.window import Window

PROBLEMS_SHOWN = 3


class ComputersPage(Page):
    def __init__(self, window: "Window", class_id: str | None) -> None:
        super().__init__(window, tr("Computers"))
        self.address, self.status = label(role="strong", wrap=True), label(wrap=True)
        self.jobs = JobBar(window.desk.loop)
        self.exchange = button(tr("Exchange now"), self._office.seat.exchange, "primary")
        self.alone = button(tr("Disconnect"), partial(self.use, Link()), "quiet")
        folder = button(tr("Use a folder…"), self._choose_folder)
        lab = tr("To set up a whole lab at once, save these settings as {file} beside the program.")
        self.share = button(tr("Save settings…"), self._save_settings)
        network = Card(
            tr("Class folder or school server"),
            column(self.address, self.status, spacing=theme.XS),
            self.jobs,
            row(self.exchange, folder, button(tr("Use a server…"), self._choose_server), STRETCH, self.alone),
            setting(tr("Other computers"), lab.format(file=FILE_NAME), self.share),
        )
        cards = column(network, self._by_hand(class_id), STRETCH)
        if self._office.teaches:
            lock = tr("It locks the class screens here and on every connected computer.")
            change = button(tr("Set…"), partial(choose_passphrase, window))
            cards.insertWidget(2, Card("", setting(tr("Instructor's passphrase"), lock, change)))
        add(self.body, scrolling(centred(cards)))
        self.setFocusProxy(folder)
        listen(self, self._office.seat.status_changed, self._show)
        self._show()

    def use(self, link: Link, password: str = "") -> None:
        self.jobs.run(
            tr("Connecting…"), with_store(connect, link, password), lambda _: self._office.records_changed()
        )

    def dismissed(self) -> None:
        self.jobs.cancel()

    def _by_hand(self, class_id: str | None) -> Card:
        window, card = self._window, Card(tr("By hand"))
        if found := classes.get_class(self._store, class_id or ""):
            detail = tr("The roster and assignments of {name}, for a pupil to import.").format(
                name=found.name
            )
            save = button(
                tr("Save class file…"), partial(errands.save_class_file, window, found.id, found.name)
            )
            add(card.body, setting(tr("Class file"), detail, save))
        if self._office.teaches:
            detail = tr("Only the work of pupils on your rosters is taken, and never twice.")
            hand_ins = button(tr("Import…"), partial(actions.import_files, window))
        else:
            detail = tr("The practice of everyone on this computer, for an instructor to import.")
            hand_ins = button(tr("Hand in…"), partial(errands.hand_in, window, None))
        add(card.body, setting(tr("Hand-ins"), detail, hand_ins))
        return card

    def _show(self) -> None:
        address = _link().address
        self.address.setText(address or tr("This computer works alone."))
        text, tone = self._standing(address)
        self.status.setText(text)
        set_tone(self.status, tone)
        self.share.setEnabled(bool(address))
        for one in (self.exchange, self.alone):
            one.setHidden(not address)

    def _standing(self, address: str) -> tuple[str, Tone]:
        seat = self._office.seat
        if seat.failure:
            return tr("{cause}. Practice is kept here, and goes out when it can.").format(
                cause=seat.failure
            ), "warning"
        if not address:
            return tr(
                "Once connected, work comes to the instructor and assignments go out by themselves."
            ), ""
        if seat.busy or not seat.last:
            return tr("Exchanging…"), ""
        text = tr("Up to date. Last exchange: {sent:,} sent, {received:,} received.")
        lines = [
            text.format(sent=seat.last.sent, received=seat.last.received),
            *seat.last.problems[:PROBLEMS_SHOWN],
        ]
        return "\n".join(lines), "warning" if seat.last.problems else "good"

    def _choose_folder(self) -> None:
        if folder := dialogs.folder_to_use(self, tr("A folder that every class computer can reach")):
            self.use(Link.to(str(folder)))

    def _choose_server(self) -> None:
        link = _link()
        address = field(tr("Address"), link.server, hint="postgresql://HOST/eyesup")
        user = field(tr("Role"), link.user or ("eyesup_instructor" if self._office.teaches else ""))
        user.setPlaceholderText(tr("The one named after this computer"))
        password = secret_field(tr("Password"))
        certificate = field(
            tr("Certificate"), link.certificate, hint=tr("A file, if the school signs its own")
        )
        form = [captioned(one.accessibleName(), one) for one in (user, password, certificate)]
        text = tr("Its address. The role and password come from whoever prepared it.")
        note = hint(tr("The password is kept in this system's keyring."))
        if dialogs.confirm(self, tr("School server"), text, tr("Connect"), address, *form, note):
            given = address.text().strip()
            whole = given if "://" in given else f"postgresql://{given}"
            authority = Path(certificate.text()) if certificate.text() else None
            self.use(Link.to(whole, user.text().strip(), authority), password.text())

    def _save_settings(self) -> None:
        if path := dialogs.file_to_save(self, tr("Save settings"), FILE_NAME):
            write_link(_link()._replace(user=""), path)  # each computer has a role of its own
            self._window.say(tr("Saved {path}").format(path=path), "good")


def _link() -> Link:
    try:
        return read_link()
    except UserError:  # the seat gives the cause as its failure
        return Link()
