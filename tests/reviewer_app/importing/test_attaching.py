"""Traces and answers find authored items by id, and are marked against their keys."""

import pytest

from task_packs.importers.spreadsheets.template import write_template
from task_packs.model.verdicts import Outcome
from tests.task_packs.importers.helpers import line, write_lines
from tests.task_packs.importers.test_formats import SAMPLE, write_eval

ULTIMATE = "What is the chain-ladder ultimate for accident year 2021?"
ITEMS = (
    "id,task,question,answer,tolerance,unit,choices\n"
    f"1,Reserve,{ULTIMATE},7392,0.5%,$000,\n"
    "q2,Appetite,Is the bakery in or out of appetite?,in,,,in; out\n"
    "CLASS-0042-a,Class,Which class code applies?,0042,,,\n"
)


@pytest.fixture
def items(tmp_path):
    (tmp_path / "items.csv").write_text(ITEMS)
    return tmp_path / "items.csv"


def outcomes(maintainer):
    return [head.outcome for _, attempts in maintainer.stored() for head, _ in attempts]


@pytest.mark.parametrize(
    ("trace", "attaches"),
    [
        (line(1, f"You are an actuary.\n\n{ULTIMATE}\n\nEnd with a figure."), True),
        (line("1", "Please answer question 1."), True),
        (line(1, "Estimate the 2021 ultimate by chain ladder."), True),
        (line(1, ULTIMATE, benchmark="another name for it"), True),
        (line(1, "See the attached sheet.", benchmark="Items"), True),
        (line("CLASS-0042-a", "Classify this employer."), True),
        (line(1, "What is the capital of France?"), False),
        (line(1, ULTIMATE.replace("2021", "2019")), False),
        (line(1, "Answer this.", benchmark="geography"), False),
        (line("q2", "Answer this.", task="Geography"), False),
    ],
)
def test_a_trace_attaches_unless_it_merely_shares_the_id(maintainer, tmp_path, items, trace, attaches):
    printed = maintainer.imports(write_lines(tmp_path / "a.jsonl", [trace]), items)
    assert maintainer.counts("instances", "attempts") == (3 if attaches else 4, 1)
    assert ("kept apart" in printed) != attaches


def test_an_inspect_log_attaches_by_its_wording(maintainer, tmp_path, items):
    reply = [{"role": "assistant", "content": "Working...\n**Answer:** $7.39 million."}]
    samples = [SAMPLE | {"input": ULTIMATE, "messages": reply}, SAMPLE | {"id": "q2"}]
    maintainer.imports(items, write_eval(tmp_path / "a.eval", samples))
    assert maintainer.counts("instances", "scored", "correct") == (4, 1, 1)


@pytest.mark.parametrize(
    ("item", "answer", "outcome"),
    [
        (1, 7400, Outcome.CORRECT),
        (1, "$7,392", Outcome.CORRECT),
        (1, "$7,392,000", Outcome.CORRECT),
        (1, 'Here:\n```json\n{"answer": 7392}\n```', Outcome.CORRECT),
        (1, "7,392,000", Outcome.INCORRECT),
        (1, "", Outcome.INCORRECT),
        (1, "Between 7,000 and 7,392", Outcome.UNSCORED),
        ("q2", "In.", Outcome.CORRECT),
        ("q2", "out", Outcome.INCORRECT),
        ("q2", "refer", Outcome.INCORRECT),
        ("q2", "It is not in", Outcome.UNSCORED),
        ("CLASS-0042-a", "0042", Outcome.CORRECT),
        ("CLASS-0042-a", "8810", Outcome.INCORRECT),
    ],
)
def test_an_answer_without_a_score_is_marked_against_the_key(
    maintainer, tmp_path, items, item, answer, outcome
):
    maintainer.imports(items, write_lines(tmp_path / "a.jsonl", [line(item, "Answer.", answer=answer)]))
    assert outcomes(maintainer) == [outcome]


def test_a_source_keeps_its_own_score(maintainer, tmp_path, items):
    maintainer.imports(
        items, write_lines(tmp_path / "a.jsonl", [line("q2", "Answer.", answer="in", score=0)])
    )
    assert outcomes(maintainer) == [Outcome.INCORRECT]


def test_a_folder_of_items_exhibits_and_answers_in_any_order(maintainer, tmp_path):
    (folder := tmp_path / "sent").mkdir()
    (folder / "answers.csv").write_text("ID;Model;Answer\n1;m1;1,5\n1;m2;1,250\n9;m2;2\n")
    (folder / "items.csv").write_text("id,question,answer,exhibits\n1,What factor?,1.25,data.csv\n")
    (folder / "data.csv").write_text("year,premium\n2024,5\n")
    (folder / "~$open.xlsx").write_text("someone")
    printed = maintainer.imports(folder)
    assert outcomes(maintainer) == [Outcome.INCORRECT, Outcome.CORRECT, Outcome.UNSCORED]
    assert "No item has some ids (9)" in printed
    assert [line.partition(":")[0] for line in printed.splitlines() if ": skipped" in line] == ["~$open.xlsx"]


def test_answers_before_their_items_are_refused(maintainer, tmp_path):
    (tmp_path / "answers.csv").write_text("id,model,answer\n1,m1,5\n")
    assert maintainer.run("import", tmp_path / "answers.csv") == 1
    assert "import the items first" in maintainer.err


def test_answers_with_several_fields(maintainer, tmp_path):
    write_template(tmp_path / "mine.xlsx")
    (tmp_path / "answers.csv").write_text(
        "id,model,verdict,error,ultimate\n"
        'example-2,m1,Incorrect,Tail omitted,"2,460"\n'
        "example-2,m2,incorrect,simple_average,2457\nexample-3,m1,correct,,\n"
    )
    traced = line(
        "example-2",
        "Answer.",
        model="m3",
        answer={"verdict": "incorrect", "error": "tail_omitted", "ultimate": 2457},
    )
    maintainer.imports(
        tmp_path / "mine.xlsx", tmp_path / "answers.csv", write_lines(tmp_path / "a.jsonl", [traced])
    )
    marks = {
        (item.instance.id[-1], head.taker.name): head.outcome
        for item, pairs in maintainer.stored()
        for head, _ in pairs
    }
    right, wrong = Outcome.CORRECT, Outcome.INCORRECT
    assert marks == {("2", "m1"): right, ("2", "m2"): wrong, ("2", "m3"): right, ("3", "m1"): right}


def test_a_renamed_copy_adds_nothing_and_a_corrected_key_marks_again(maintainer, tmp_path, items):
    trace = write_lines(tmp_path / "a.jsonl", [line("q2", "Answer.")])
    maintainer.imports(items, trace)
    (tmp_path / "from email.csv").write_text(ITEMS.replace("?,in,", "?,out,"))
    maintainer.imports(tmp_path / "from email.csv", trace)
    assert maintainer.counts("instances", "attempts", "correct") == (3, 1, 1)


def test_attempts_stay_with_the_version_that_they_answered(maintainer, tmp_path, items):
    trace = write_lines(tmp_path / "a.jsonl", [line("q2", "Answer.")])
    maintainer.imports(items, trace)
    items.write_text(ITEMS.replace("bakery", "brewery"))
    maintainer.imports(items, trace, write_lines(tmp_path / "b.jsonl", [line("q2", "Answer.", model="new")]))
    assert [len(attempts) for _, attempts in maintainer.stored()] == [0, 1, 0, 1]


def test_two_benchmarks_with_one_id_take_no_bare_answer(maintainer, tmp_path, items):
    (tmp_path / "geography.csv").write_text("id,question,answer\nq2,Capital of France?,Paris\n")
    (tmp_path / "answers.csv").write_text("id,model,answer\nq2,m1,in\n")
    assert "kept apart" in maintainer.imports(items, tmp_path / "geography.csv", tmp_path / "answers.csv")
    assert maintainer.counts("attempts", "scored") == (1, 0)


def test_columns_are_mapped_on_the_command_line(maintainer, tmp_path):
    (tmp_path / "a.csv").write_text("Frage;Soll\nWie viel?;1.200\n")
    maintainer.imports(
        tmp_path / "a.csv",
        "--column",
        "Frage=question",
        "--column",
        "Soll=reference",
        "--decimal-mark",
        "comma",
    )
    assert maintainer.stored()[0][0].key.answer == {"answer": 1200}
    assert maintainer.run("import", tmp_path / "a.csv", "--column", "Frage=frage") == 1
    assert "the role is one of" in maintainer.err


@pytest.mark.parametrize(
    "reply",
    [
        "Verdict: incorrect\nCauses: a; b\nUltimates: 2024: 1,200; 2025: -5",
        "Verdict: incorrect\nCauses:\n- a\n- b\nUltimates: 2024: 1,200\n2025: -5\nI hope that helps.",
        "- **Verdict:** incorrect\n- Causes: a\n  b\n- Figures:\n\n  * 1,200\n  * -5\nNote: rounded",
    ],
)
def test_a_field_may_run_over_several_lines(maintainer, tmp_path, reply):
    (tmp_path / "items.csv").write_text(
        "id,question,verdict,Answer: Causes,Choices: Causes,Answer: Ultimates\n"
        "q1,In or out?,incorrect,a; b,a; b; c,2024: 1200; 2025: -5"
    )
    (tmp_path / "answers.csv").write_text(
        'id,model,verdict,Answer: Causes,figures\nq1,sheet,incorrect,"a\nb","1200\n-5"'
    )
    write_lines(tmp_path / "a.jsonl", [line(answer=reply)])
    maintainer.imports(tmp_path / "items.csv", tmp_path / "answers.csv", tmp_path / "a.jsonl")
    assert maintainer.counts("instances", "attempts", "correct") == (1, 2, 2)


def test_a_key_edited_back_returns_but_an_older_file_undoes_nothing(maintainer, tmp_path):
    def correct_after(name, key):
        (tmp_path / name).write_text(f"id,question,reference,model,answer\n1,Total?,{key},m,5")
        maintainer.imports(tmp_path / name)
        return maintainer.counts("attempts", "correct")

    assert [correct_after("book.csv", key) for key in (5, 6, 5, 5)] == [(1, 1), (1, 0), (1, 1), (1, 1)]
    assert (correct_after("book v2.csv", 7), correct_after("book.csv", 5)) == ((1, 0), (1, 0))
    assert "left as revised: 1" in maintainer.imports(tmp_path / "book.csv")
