"""IB-RE: unpaid losses net of reinsurance that is partly uncollectible."""

import numpy as np

from task_packs.model.forms import Answer, Figure, Tolerance
from task_packs.model.instances import Instance
from task_packs.tasks.actuarial.frame.parts import Run
from task_packs.tasks.draws import Draw
from task_packs.tasks.kit.names import insurer, places
from task_packs.tasks.kit.tables import Papers, cells_at, number, percent, table, text
from task_packs.tasks.templates.template import Template

_FORM = (Figure(id="net", label="Net liability", unit="$", decimals=0, tolerance=Tolerance(absolute=1)),)


class NetLiability(Template):
    id = "IB-RE"
    title = "Reinsurance arithmetic"
    area = "Reinsurance"
    minutes = {1: 3}  # noqa: RUF012
    scored = "net"
    slips = {  # noqa: RUF012
        "write_down_ignored": "the liability with full credit for the recoverable",
        "only_uncollectible_credited": "the liability with credit for the uncollectible part alone",
        "write_down_subtracted": "the liability with the write-down subtracted, not added back",
        "share_applied_to_gross": "the liability with the uncollectible share applied to gross losses",
        "collateral_ignored": "the liability with no allowance for collateral",
    }
    direct = "write_down_ignored"

    def pose(self, draw: Draw, rng: np.random.Generator) -> Instance:
        prose, variant = draw.stream("prose"), int(3 * draw.dealt("variant", 6))
        count, secured = int(rng.integers(3, 6)) if variant == 1 else 1, variant == 2
        gross = rng.uniform(20e6, 200e6)
        recoverable = gross * rng.uniform(0.15, 0.45) * rng.dirichlet(np.full(count, 4))
        # Under one half, where crediting the wrong part would give the key.
        share = (np.arange(count) == rng.integers(count)) * rng.integers(1, 10) * 0.05
        collateral = np.round(recoverable * rng.uniform(0.15, 0.6), -4)
        note = f"Dollars at December 31, {rng.integers(2023, 2026)}, including ALAE. Undiscounted."
        balance = table(
            "balance",
            "Gross liability",
            text("item", "Item", ["Unpaid losses, gross of reinsurance"]),
            number("amount", "Amount", [gross]),
            note=note,
        )
        reinsurers = table(
            "reinsurers",
            "Reinsurance",
            text("name", "Reinsurer", (f"{name} Re" for name in places(prose, count))),
            number("recoverable", "Recoverable on unpaid losses", recoverable),
            *([number("collateral", "Collateral held", collateral)] if secured else []),
            percent("share", "Share judged uncollectible", share, 0),
            note=note,
        )
        applies = (
            "Collateral is collectible in full; the uncollectible share applies to all the rest of the "
            "recoverable."
            if secured
            else "A reinsurer's uncollectible share applies to the whole of its recoverable."
        )
        question = (
            f"{insurer(prose)} has ceded part of its unpaid losses, and doubts that it will collect all "
            f"that it is owed. {applies}\n\nWhat is its net liability for unpaid losses, taking credit only "
            "for reinsurance that it expects to collect? Answer to the nearest dollar."
        )
        return self.instance(draw, question=question, exhibits=(balance, reinsurers), form=_FORM)

    def method(self, papers: Papers, run: Run) -> Answer:
        [gross] = papers.figures("balance", "amount")
        recoverable, share = (papers.figures("reinsurers", name) for name in ("recoverable", "share"))
        exposed = recoverable
        if "share_applied_to_gross" in run:
            exposed = np.full_like(share, gross)
        elif "collateral" in papers.table("reinsurers").records()[0] and "collateral_ignored" not in run:
            exposed = recoverable - papers.figures("reinsurers", "collateral")
        write_down = exposed * share
        credit, how = recoverable - write_down, "the recoverable less the write-down"
        if "write_down_ignored" in run:
            credit, how = recoverable, "the whole recoverable"
        elif "only_uncollectible_credited" in run:
            credit, how = write_down, "the write-down"
        elif "write_down_subtracted" in run:
            credit, how = recoverable + write_down, "the recoverable plus the write-down"
        net = round(float(gross - credit.sum()), 2)
        if run.shown:
            run.step(
                f"Credit is taken for {how}.",
                table(
                    "credit",
                    "Credit for reinsurance",
                    text("name", "Reinsurer", papers.labels("reinsurers", "name")),
                    number("recoverable", "Recoverable", recoverable),
                    number("exposed", "Subject to the share", exposed),
                    percent("share", "Uncollectible", share, 0),
                    number("write_down", "Write-down", write_down, 2),
                    number("credit", "Credit", credit, 2),
                ),
                [cells_at("reinsurers", np.flatnonzero(share), "recoverable", "share")],
            )
            said = (
                f"Gross unpaid losses of ${gross:,.0f} less credit of ${credit.sum():,.2f} leave ${net:,.2f}."
            )
            run.step(said, evidence=[cells_at("balance", [0], "amount")])
        return {"net": net}


TASKS = (NetLiability(),)
