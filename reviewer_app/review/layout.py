"""How the desk's width is shared out. It is remembered apart for one, two and three traces."""

from PySide6.QtWidgets import QSplitter

from reviewer_app.window.preferences import preferences

_SHARES = {1: (150, 365, 275, 210), 2: (130, 270, 410, 190), 3: (110, 220, 490, 180)}
_WITHOUT_EXHIBITS = {1: (150, 240, 400, 210), 2: (130, 190, 490, 190), 3: (110, 160, 550, 180)}
_PANELS = 4


class DeskLayout:
    """The splitter holds the queue, item, traces and verdict, and then what stands in for the last three."""

    def __init__(self, split: QSplitter) -> None:
        self._split, self._name = split, ""
        self.wide = False
        """Whether the item has the traces' room too."""
        split.splitterMoved.connect(self._remember)

    def show_desk(self, traces: int, *, exhibits: bool) -> None:
        """`exhibits` is said of the whole workspace: the panels should not jump from item to item."""
        self._name = f"desk_{traces}" + "_without_exhibits" * (not exhibits)
        kept = str(preferences().value(self._name, "")).split()
        whole = len(kept) == _PANELS and all(share.isdecimal() for share in kept)
        queue, item, middle, verdict = map(
            int, kept if whole else (_SHARES if exhibits else _WITHOUT_EXHIBITS)[traces]
        )
        self._share([queue, *((item + middle, 0) if self.wide else (item, middle)), verdict, 0])

    def show_nothing(self) -> None:
        self._name = ""
        self._share([_SHARES[1][0], 0, 0, 0, sum(_SHARES[1][1:])])

    def _share(self, shares: list[int]) -> None:
        for at, share in enumerate(shares):
            if panel := self._split.widget(at):
                panel.setVisible(bool(share))
        # Sizes beyond any screen are scaled down together, which keeps their proportions.
        self._split.setSizes([share * 100 for share in shares])

    def _remember(self) -> None:
        if self._name and not self.wide:
            preferences().setValue(self._name, " ".join(map(str, self._split.sizes()[:_PANELS])))
