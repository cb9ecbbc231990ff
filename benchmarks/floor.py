"""The floor of Python with Qt: a bare widget that draws one glyph a key. peers.sh runs it."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QApplication, QWidget

CELL, COLUMNS = 24, 45


class Bare(QWidget):
    typed = ">"

    def box(self, index):
        return QRect(CELL * (index % COLUMNS), 2 * CELL * (index // COLUMNS), CELL, 2 * CELL)

    def keyPressEvent(self, event):
        self.typed += event.text().replace(" ", "_")
        self.update(self.box(len(self.typed) - 1))

    def paintEvent(self, event):
        with QPainter(self) as painter:
            painter.drawText(self.box(len(self.typed) - 1), self.typed[-1])


if __name__ == "__main__":
    app = QApplication([])
    widget = Bare(font=QFont("monospace", CELL))
    widget.resize(1200, 760)
    widget.show()
    app.exec()
