import json

import xlsxwriter

from task_packs.importers.opening import open_source
from task_packs.importers.spreadsheets.listings import Layout


def read(path, layout=None):
    with open_source(path, layout) as source:
        return list(source.entries), source


def marked(entries):
    return [each for entry in entries for each in entry.attempts]


def steps(entries, kind):
    return [step for each in marked(entries) for step in each.attempt.steps if step.kind == kind]


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def line(instance="q1", question="In or out?", **fields):
    messages = [{"role": "user", "content": question}, {"role": "assistant", "content": "out"}]
    return {"instance": instance, "messages": messages} | fields


def write_book(path, sheets):
    """A cell may be a (value, number format) pair."""
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            page = book.add_worksheet(name)
            for r, row in enumerate(rows):
                for c, cell in enumerate(row):
                    value, style = cell if isinstance(cell, tuple) else (cell, None)
                    page.write(r, c, value, book.add_format({"num_format": style}) if style else None)
    return path


def read_csv(folder, content, name="items.csv", **layout):
    (folder / name).write_bytes(content.encode())
    return read(folder / name, Layout(**layout))
