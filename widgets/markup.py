"""Builds the little HTML that side panels draw. Every piece of text is escaped on its way in."""

from html import escape

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtWidgets import QFrame, QTextBrowser

from widgets.theme import colour, font, kept_until_restyled

_LONGEST = 1500


def words(text: str, tone: str = "", *, strong: bool = False, small: bool = False) -> str:
    cut = text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
    return f"<span style='{_style(tone, strong, small)}'>{escape(cut).replace(chr(10), '<br>')}</span>"


@kept_until_restyled()
def _style(tone: str, strong: bool, small: bool) -> str:
    style = f"color: {colour(tone).name()};" if tone else ""
    return style + "font-weight: 600;" * strong + f"font-size: {font('small').pixelSize()}px;" * small


def link(text: str, target: str, *, small: bool = False) -> str:
    return (
        f"<a href='{escape(target)}' style='text-decoration: none'>{words(text, 'accent', small=small)}</a>"
    )


def paragraph(*parts: str, gap: int = 4) -> str:
    return f"<p style='margin: {gap}px 0 0 0'>{' '.join(filter(None, parts))}</p>" if any(parts) else ""


def section(caption: str, *paragraphs: str) -> str:
    heading = paragraph(words(caption.upper(), "muted", strong=True, small=True), gap=14)
    return heading + "".join(paragraphs) if any(paragraphs) else ""


def card(tone: str, *paragraphs: str) -> str:
    shade = colour(f"{tone}_soft").name()
    cell = f"<tr><td bgcolor='{shade}'>{''.join(paragraphs)}</td></tr>"
    return f"<table width=100% cellpadding=7 cellspacing=0 style='margin-top: 6px'>{cell}</table>"


class Page(QTextBrowser):
    """Its links are reached by Tab, and only ever signal."""

    followed = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(0)
        self.setViewportMargins(0, 0, 3, 0)
        self.document().setUndoRedoEnabled(False)
        self._html = ""
        self.anchorClicked.connect(self._follow)

    def show_html(self, html: str, *, keep_place: bool = False) -> None:
        if html != self._html:
            bar, self._html = self.verticalScrollBar(), html
            place = bar.value() * keep_place
            if self.document().defaultFont() != font("figures"):
                self.document().setDefaultFont(font("figures"))
            self.setHtml(html)
            bar.setValue(place)

    def _follow(self, url: QUrl) -> None:
        self.followed.emit(url.toString())
