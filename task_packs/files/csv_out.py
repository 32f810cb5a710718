"""CSV that Excel opens as it was meant."""

import csv
import io
from collections.abc import Iterable

from task_packs.model.wording import as_text


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    return text.getvalue().encode("utf-8-sig")
