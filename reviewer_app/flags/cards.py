"""A flag as a card, on the desk and on the Flags screen."""

from collections.abc import Callable

from data_store.benchmark.subjects import Scope
from data_store.records.record import PersonId
from data_store.review.decisions import Raised, Status
from task_packs.model.wording import shortened
from widgets.markup import card, link, paragraph, words


def flag_card(raised: Raised, name: Callable[[PersonId], str], reader: PersonId) -> str:
    """Its links are `place:`, `edit:` and `withdraw:`, each with the id of the flag's record."""
    flag, record = raised.flag, raised.record
    facts = [flag.severity.capitalize(), flag.sub_kind.replace("_", " "), name(record.author)]
    facts.append(flag.reach.label * (flag.reach.scope is not Scope.ITEM))
    facts.append(
        "Status in dispute"
        if raised.disputed
        else raised.status.capitalize() * (raised.status is not Status.OPEN)
    )
    facts.append("Conflicts with another edit" * record.conflicted)
    place = link(shortened(flag.anchor.label, 80), f"place:{record.id}", small=True) if flag.anchor else ""
    own = (link(verb, f"{verb.lower()}:{record.id}", small=True) for verb in ("Edit", "Withdraw"))
    return card(
        "warn" if raised.status in (Status.OPEN, Status.ACCEPTED) else "muted",
        paragraph(words(f"⚑ {flag.kind.label}", strong=True), gap=0),
        paragraph(words(" · ".join(filter(None, facts)), "muted", small=True), gap=1),
        paragraph(place, gap=1),
        paragraph(words(flag.note), gap=3) * bool(flag.note),
        paragraph(words("Proposed:", "muted"), words(flag.proposed), gap=3) * bool(flag.proposed),
        *(
            paragraph(words(f"{name(said.author)}:", strong=True), words(said.body.text))
            for said in raised.comments
        ),
        paragraph("&nbsp; ".join(own), gap=3) * (record.author == reader),
    )
