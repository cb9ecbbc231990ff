"""The few questions that stop everything until they are answered."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QWidget

from eyesup.ui import theme
from eyesup.ui.widgets import STRETCH, ButtonRole, Item, button, column, field, label, row
from eyesup.ui.wording import tr


def confirm(
    parent: QWidget | None,
    title: str,
    text: str,
    yes: str,
    *items: Item,
    role: ButtonRole = "primary",
    no: str = "",
) -> bool:
    """Ask, with any further widgets below the text. Enter agrees, unless the role is "danger"."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(2 * theme.FIELD_WIDTH)
    refuse, agree = button(no or tr("Cancel"), dialog.reject), button(yes, dialog.accept, role)
    words = [label(title, "heading", wrap=True), *([label(text, wrap=True)] if text else [])]
    dialog.setLayout(column(*words, *items, row(STRETCH, refuse, agree), margin=theme.L))
    default = refuse if role == "danger" else agree
    default.setDefault(True)
    (items[0] if items and isinstance(items[0], QWidget) else default).setFocus()
    agreed = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return agreed


def ask_text(
    parent: QWidget, title: str, text: str, yes: str, *, value: str = "", secret: bool = False
) -> str | None:
    answer = field(title, value)
    if secret:
        answer.setEchoMode(QLineEdit.EchoMode.Password)
    return answer.text() if confirm(parent, title, text, yes, answer) else None


def file_to_open(parent: QWidget, title: str, patterns: str = "") -> Path | None:
    return _path(QFileDialog.getOpenFileName(parent, title, str(Path.home()), patterns)[0])


def file_to_save(
    parent: QWidget, title: str, name: str, patterns: str = "", folder: Path | None = None
) -> Path | None:
    plain = "".join("-" if character in '\\/:*?"<>|' else character for character in name)
    return _path(
        QFileDialog.getSaveFileName(parent, title, str((folder or Path.home()) / plain), patterns)[0]
    )


def folder_to_use(parent: QWidget, title: str) -> Path | None:
    return _path(QFileDialog.getExistingDirectory(parent, title, str(Path.home())))


def _path(answer: str) -> Path | None:
    return Path(answer) if answer else None
