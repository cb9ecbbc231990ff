"""How the window words its text and figures."""

from PySide6.QtCore import QCoreApplication

UNDEFINED = "–"


def tr(text: str) -> str:
    return QCoreApplication.translate("eyesup", text)


def percent(share: float | None) -> str:
    """Rounded, but never up to 100% or down to 0%, which would hide a mistake or a look."""
    if share is None:
        return UNDEFINED
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def whole(value: float | None) -> str:
    return UNDEFINED if value is None else f"{value:,.0f}"


def key_name(character: str) -> str:
    return {" ": tr("space"), "\n": tr("Enter")}.get(character, character)
