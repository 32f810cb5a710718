import json

from task_packs.importers.opening import open_source


def read(path):
    with open_source(path) as source:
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
