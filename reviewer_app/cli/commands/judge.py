from typing import Annotated

import typer

from reviewer_app.cli import run_options as shared
from reviewer_app.cli.output import AsJson, WorkspacePath, progress_bar
from task_packs.harness.settings import REPLY_TOKENS, Model, Prices, Terms


def command(
    path: WorkspacePath,
    model: Annotated[str, typer.Option(metavar="NAME", help="The judge, as its endpoint spells it.")],
    base_url: shared.BaseUrl = "",
    key_variable: shared.KeyVariable = "",
    provider: shared.Provider = "",
    effort: shared.Effort = "",
    max_reply_tokens: shared.ReplyTokens = REPLY_TOKENS,
    tasks: shared.Tasks = None,
    count: shared.Count = None,
    max_spend: shared.Spend = None,
    input_price: shared.Price = None,
    output_price: shared.Price = None,
    concurrency: shared.Concurrency = shared.TERMS.concurrency,
    as_json: AsJson = False,
) -> None:
    """Have a model judge imported free-text answers. It is sent each question, reference and answer."""
    from reviewer_app.runs.choice import Chosen
    from reviewer_app.runs.judging import run_judge
    from task_packs.harness.endpoints import find_key

    endpoint = shared.endpoint_from(base_url)
    judge = Model(
        name=model, endpoint=endpoint, provider=provider, effort=effort, reply_tokens=max_reply_tokens
    )
    terms = Terms(concurrency=concurrency, spend=max_spend, prices=Prices.given(input_price, output_price))
    key, chosen = find_key(endpoint, key_variable), Chosen(tasks=tuple(tasks or ()), count=count)
    with progress_bar() as progress:
        summary = run_judge(path, judge, terms, key, chosen, progress)
    shared.finish(path, summary, as_json)
