"""The carrier's tables as people use them."""

from task_packs.environments.carrier import Carrier
from widgets.desk.tables import LinkedTables

ONWARD = {
    "naics": (("code", "appetite"), ("code", "naics_2022_to_2017")),
    "naics_2022_to_2017": (("naics_2017", "naics_2017_to_2012"),),
    "naics_2017_to_2012": (("naics_2012", "sba_size_standards"),),
}
"""One hop at a time, so that following the codes is still the sitter's work."""


def linked_tables(carrier: Carrier) -> LinkedTables:
    choices = {
        name: {
            str(code): f"{str(words)[:1].upper()}{str(words)[1:]}"
            for code, words in carrier.table(f"{name}s").rows
        }
        for name in ("state", "line")
    }
    titles = {str(code): str(title) for code, title, *_ in carrier.table("naics").rows}
    return LinkedTables(carrier.database, ONWARD, choices, {"appetite": titles})
