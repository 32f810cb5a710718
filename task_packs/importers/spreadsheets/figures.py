"""Figures in cells. A sheet's plain figures settle what its ambiguous ones, such as 1,200, mean."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from task_packs.files.sheets import Sheet, Stored
from task_packs.importers.faults import Malformed
from task_packs.model.figure_entry import NotAFigure, read_figure

CURRENCIES = "$€£¥"

_DIGITS = re.compile(r"[0-9](?:[0-9.,]*[0-9])?")
_EITHER = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_POINTED = re.compile(r"[0-9]+\.[0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
_SWAPPED = str.maketrans(".,", ",.")
_PLAIN = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,20})?")
_CODE = re.compile(r"0[0-9]+|[0-9]{16,}|[0-9]+[a-zA-Z]+[0-9]+")
_SPACED = re.compile(r"(?<=[0-9])[ \u00a0\u202f'’](?=[0-9]{3}(?![0-9]))")
WITHOUT_CURRENCY = str.maketrans(dict.fromkeys(CURRENCIES[1:]))
_LONGEST = 60


@dataclass(frozen=True)
class Figures:
    mark: str
    """The decimal mark; empty where it could not be told."""

    @staticmethod
    def of(sheet: Sheet, cells: Iterable[str], stated: str = "", otherwise: str = "") -> "Figures":
        if stated:
            return Figures(stated)
        typed = (
            part for cell in cells if not isinstance(cell, Stored) for part in re.split(r"[;|\n]|: ", cell)
        )
        marks = {_mark_in(part) for part in typed if "." in part or "," in part} - {""}
        if marks:
            return Figures(marks.pop() if len(marks) == 1 else "")
        # Excel separates with semicolons where the comma is the decimal mark, but so do other programs.
        return Figures(otherwise if sheet.separator == ";" else ".")

    def pointed(self, cell: str) -> str:
        """A figure as it is written with a decimal point. Other text is left alone."""
        if isinstance(cell, Stored) or not ("," in cell or "." in cell) or not _looks_like_figure(cell):
            return cell
        mark = _mark_in(cell) or self.mark
        if not mark:
            digits = _DIGITS.findall(cell)[0]
            raise Malformed(
                f"“{cell}” could be {re.sub('[.,]', '', digits)} or {digits.replace(',', '.')}, and the "
                "other figures do not show which; choose the decimal mark"
            )
        return cell.translate(_SWAPPED) if mark == "," else cell

    def read(self, cell: str, unit: str = "") -> int | float | None:
        """None for anything but a figure; a code with leading zeros is not one."""
        cell = self.pointed(cell)
        if _PLAIN.fullmatch(cell):
            value = float(cell)
        elif _CODE.fullmatch(cell) and not re.fullmatch("[0-9][eE][0-9]{1,2}", cell):
            return None
        else:
            try:
                value = read_figure(cell.translate(WITHOUT_CURRENCY), unit)[0].value
            except NotAFigure:
                return None
        return int(value) if value.is_integer() and abs(value) < 1e15 else value


def _looks_like_figure(cell: str) -> bool:
    if len(cell) > _LONGEST:
        return False
    digits = _DIGITS.findall(_SPACED.sub("", re.sub(r"(?<=[0-9])[eE][-+]?[0-9]+", "", cell)))
    written = len(digits) == 1 and (
        _POINTED.fullmatch(digits[0]) or _POINTED.fullmatch(digits[0].translate(_SWAPPED))
    )
    return (
        bool(written)
        and re.match(rf"[-+−(±{CURRENCIES}\s]*(USD?|EUR)?[-($\s]*[0-9]", cell) is not None
        and len(cell.split()) < 5
    )


def _mark_in(cell: str) -> str:
    """The decimal mark that a cell's own spelling proves, if any."""
    cell = cell.strip()
    if not _looks_like_figure(cell):
        return ""
    digits = _DIGITS.findall(_SPACED.sub("", cell))[0]
    if not _EITHER.fullmatch(digits):
        return "." if _POINTED.fullmatch(digits) else ","
    # Nobody writes dollars to three places after a comma, or a percentage in thousands.
    if "$" in cell and "," in digits and not re.search("[a-z]", cell):
        return "."
    return digits[-4] if "%" in cell else ""
