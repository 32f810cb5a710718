from typing import Annotated

import typer

from reviewer_app.cli import run_options as shared
from reviewer_app.cli.output import AsJson, WorkspacePath, progress_bar
from task_packs.harness.settings import REPLY_TOKENS, Delivery, Harness, Model, Prices, Terms
from task_packs.model.errors import UserError

_HARNESS = Harness()


def command(
    path: WorkspacePath,
    scripted: Annotated[
        str, typer.Option(metavar="NAME", help="reference, direct, always-correct or careless.")
    ] = "",
    model: Annotated[str, typer.Option(metavar="NAME", help="The model, as its endpoint spells it.")] = "",
    base_url: shared.BaseUrl = "",
    key_variable: shared.KeyVariable = "",
    provider: shared.Provider = "",
    tasks: shared.Tasks = None,
    tiers: shared.Tiers = None,
    items: shared.Items = None,
    count: shared.Count = None,
    repeats: Annotated[int, typer.Option(min=1, max=100, help="Attempts at each item.")] = 1,
    delivery: Annotated[
        Delivery, typer.Option(case_sensitive=False, help="How tools are offered.")
    ] = _HARNESS.delivery,
    methods: Annotated[bool, typer.Option(help="Send the actuarial methods reference.")] = _HARNESS.methods,
    python: Annotated[bool, typer.Option(help="Offer the confined Python tool.")] = _HARNESS.python,
    rules: Annotated[bool, typer.Option(help="Send the tool rules.")] = _HARNESS.rules,
    clean_up: Annotated[bool, typer.Option(help="Read the answer out of untidy text.")] = _HARNESS.clean_up,
    repair: Annotated[bool, typer.Option(help="Ask once more for an unreadable answer.")] = _HARNESS.repair,
    effort: shared.Effort = "",
    temperature: shared.Temperature = None,
    max_rounds: Annotated[int, typer.Option(min=1, help="Cap on an attempt's replies.")] = _HARNESS.rounds,
    max_reply_tokens: shared.ReplyTokens = REPLY_TOKENS,
    max_tokens: Annotated[
        int | None, typer.Option(min=1, help="Cap on an attempt's tokens, in and out.")
    ] = None,
    max_spend: shared.Spend = None,
    input_price: shared.Price = None,
    output_price: shared.Price = None,
    concurrency: shared.Concurrency = shared.TERMS.concurrency,
    timeout: shared.Timeout = shared.TERMS.timeout,
    retries: shared.Retries = shared.TERMS.retries,
    as_json: AsJson = False,
) -> None:
    """Add attempts by a model or a scripted solver. Running it again takes up where it stopped."""
    from reviewer_app.runs.choice import Chosen

    if bool(scripted) == bool(model):
        raise UserError("Give either --scripted NAME or --model NAME.")
    chosen = Chosen(
        tasks=tuple(tasks or ()),
        tiers=tuple(tiers or ()),
        names=tuple(items or ()),
        count=count,
        repeats=repeats,
    )
    if scripted:
        from reviewer_app.runs.scripted import run_scripted

        with progress_bar() as progress:
            summary = run_scripted(path, scripted, chosen, progress)
    else:
        from reviewer_app.runs.models import run_model
        from task_packs.harness.endpoints import find_key

        asked = Model(
            name=model.strip(),
            endpoint=shared.endpoint_from(base_url),
            provider=provider.strip(),
            effort=effort.lower(),
            temperature=temperature,
            reply_tokens=max_reply_tokens,
        )
        harness = Harness(
            methods=methods,
            python=python,
            rules=rules,
            delivery=delivery,
            clean_up=clean_up,
            repair=repair,
            rounds=max_rounds,
            attempt_tokens=max_tokens,
        )
        prices = Prices.given(input_price, output_price)
        terms = Terms(
            concurrency=concurrency, spend=max_spend, prices=prices, timeout=timeout, retries=retries
        )
        key = find_key(asked.endpoint, key_variable)
        with progress_bar() as progress:
            summary = run_model(path, asked, harness, terms, key, chosen, progress)
    shared.finish(path, summary, as_json)
