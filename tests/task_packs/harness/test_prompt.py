import re

import pytest
from msgspec.structs import replace

from task_packs.harness.exhibit_files import exhibit_files
from task_packs.harness.prompt import answer_shape, item_prompt
from task_packs.harness.settings import resource
from task_packs.model.exhibits import Column, Prose, Table
from task_packs.model.forms import Choice, ChoiceSet
from task_packs.tasks.draws import Draw
from task_packs.tasks.registry import all_tasks
from tests.task_packs.harness.fixtures import FORM, item


def words(text):
    return f" {' '.join(re.findall('[a-z0-9]+', text.lower()))} "


@pytest.mark.parametrize(
    "task", [t for t in all_tasks().values() if t.pack != "underwriting"], ids=lambda t: t.id
)
def test_the_methods_reference_names_no_answer_and_the_prompt_no_key(task):
    instance, key = task.generate(Draw(1, task.id, max(task.minutes), 0))
    options = [o for field in instance.form if isinstance(field, Choice | ChoiceSet) for o in field.options]
    vocabulary = {words(name) for named in (*options, *key.slips) for name in (named.id, named.label)}
    # One word, such as "paid" or "correct", is plain English; a phrase would be a hint.
    phrases = {phrase for phrase in vocabulary if len(phrase.split()) > 1}
    told = words(resource("methods") + resource("rules"))
    assert [phrase for phrase in phrases if phrase in told] == []
    shown = item_prompt(instance, with_files=False)
    assert all(f"`{name.id}`" in shown for name in (*instance.form, *options))
    assert not (key.planted and key.planted.text and key.planted.text in shown)


def test_the_answers_shape_has_names_and_no_example():
    shape = answer_shape(FORM)
    assert "`total` (Total): a number in thousands of dollars (within 0.5%)." in shape
    assert "Needed only when `verdict` is incorrect" in shape and "{" not in shape


def test_a_long_table_is_previewed_only_where_its_file_can_be_read():
    columns = (Column("claim", "Claim"), Column("share", "Share", "percent"))
    claims = Table("claims", "Claims", columns, tuple((f"C{number}", 0.05) for number in range(500)))
    instance = replace(item(), exhibits=(claims,))
    with_files, without = item_prompt(instance, True), item_prompt(instance, False)
    assert "C499,0.05" in without and "C499,0.05" in exhibit_files(instance)["claims.csv"]
    assert "C499" not in with_files and "file has all 500" in with_files and "0.05 is 5%: Share" in with_files


def test_an_exhibits_id_cannot_name_a_path_or_hide_another():
    exhibits = tuple(Prose(name, "Memo", name) for name in ("../a", "..\\A", "/etc/x", ""))
    files = exhibit_files(replace(item(), exhibits=exhibits))
    assert len(files) == 4 and all(re.fullmatch(r"\w+\.md", name) for name in files)
