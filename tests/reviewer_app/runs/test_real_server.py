"""Opt-in: set FAIRMARK_TEST_SERVER to a model server on this computer. docs/running-models.md says how."""

import os

import pytest

from data_store.benchmark.attempts import load_attempt
from reviewer_app.runs.choice import Chosen
from reviewer_app.runs.models import run_model
from task_packs.harness.endpoints import address, is_local
from task_packs.harness.settings import Delivery, Harness, Model, Terms
from task_packs.model.attempts import Ending

SERVER = os.environ["FAIRMARK_TEST_SERVER"]
MODEL = os.environ.get("FAIRMARK_TEST_MODEL", "HuggingFaceTB/SmolLM2-135M-Instruct")


@pytest.mark.parametrize("delivery", Delivery)
def test_a_real_server_takes_every_delivery(books, warm, delivery):
    assert is_local(address(SERVER)), "the server must be on this computer"
    model = Model(name=MODEL, endpoint=address(SERVER), reply_tokens=120)
    harness = Harness(delivery=delivery, methods=False, rounds=2)
    summary = run_model(books.path, model, harness, Terms(concurrency=1, retries=0), None, Chosen(count=1))
    assert (summary.left, summary.stopped) == (0, "")
    attempt = load_attempt(books, books.value("SELECT id FROM attempt"))
    assert attempt.ending in (Ending.FINISHED, Ending.LIMIT)
    assert attempt.usage.input_tokens > 100 and attempt.usage.output_tokens and attempt.usage.cost is None
    assert attempt.answer or attempt.ending_detail or any(step.error for step in attempt.steps)
