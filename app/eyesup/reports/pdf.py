"""Prints HTML pages to PDF with Qt, which it starts without a display if need be."""

import sys
from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QFontDatabase,
    QGuiApplication,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from eyesup.files.folders import RESOURCES

PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO"}
MARGIN_MM = 14
DOTS_AN_INCH = 96  # so that a pixel in the style sheet is a browser's pixel
SHRINK_TO = (0.92, 0.85, 0.78)
FOOTER_DOTS = 20
FOOTER_POINTS = 7


def as_pdf(title: str, documents: Iterable[str], paper: str | None) -> bytes:
    """Each document starts a sheet. With no paper named, it is the one usual in this computer's country."""
    _start_qt()
    paper = paper or (
        "letter" if QLocale.territoryToCode(QLocale().territory()) in LETTER_COUNTRIES else "a4"
    )
    content = QBuffer()
    content.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(content)
    writer.setTitle(title)
    writer.setCreator("Eyes Up")
    writer.setResolution(DOTS_AN_INCH)
    writer.setPageSize(QPageSize(PAPERS[paper]))
    writer.setPageMargins(QMarginsF(*[MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    size, number = QSizeF(writer.width(), writer.height() - FOOTER_DOTS), 0
    with QPainter(writer) as painter:
        painter.setFont(_font())
        for html in documents:
            document = _laid_out(html, writer, size)
            sheet = _fit(document, size)
            for page in range(document.pageCount()):
                if number:
                    writer.newPage()
                number += 1
                part = QRectF(0, page * sheet.height(), sheet.width(), sheet.height())
                _draw(painter, document, part, size.width() / sheet.width())
                footer = QRectF(0, size.height(), size.width(), FOOTER_DOTS)
                corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
                painter.drawText(footer, corner, f"Eyes Up · {number}")
    return bytes(content.data().data())


def _laid_out(html: str, writer: QPdfWriter, size: QSizeF) -> QTextDocument:
    document = QTextDocument()
    document.documentLayout().setPaintDevice(writer)
    document.setDefaultFont(_font())
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setPageSize(size)
    document.setHtml(html)
    return document


def _fit(document: QTextDocument, size: QSizeF) -> QSizeF:
    """Shrink what runs a little over one sheet. Returns the size of a sheet in the document's own dots."""
    for scale in (*SHRINK_TO, 1) if document.pageCount() == 2 else ():
        document.setPageSize(size / scale)
        if document.pageCount() == 1:
            break
    return document.pageSize()


def _draw(painter: QPainter, document: QTextDocument, part: QRectF, scale: float) -> None:
    context = QAbstractTextDocumentLayout.PaintContext()
    context.clip = part
    context.palette = QPalette(Qt.GlobalColor.white)  # the desktop's may be dark
    painter.save()
    painter.scale(scale, scale)
    painter.translate(-part.topLeft())
    painter.setClipRect(part)
    document.documentLayout().draw(painter, context)
    painter.restore()


def _font() -> QFont:
    font = QFont("Inter", FOOTER_POINTS)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("calt"), 0)  # a ligature would hide the keys of a pair
    return font


@cache
def _start_qt() -> object:
    # Windows needs no display, and there the offscreen platform finds no fonts.
    platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
    application = QGuiApplication.instance() or QGuiApplication(["eyesup", *platform])
    for path in (RESOURCES / "fonts").iterdir():  # so that the pages break alike on every computer
        QFontDatabase.addApplicationFont(str(path))
    return application
