"""Handing out, for the window's jobs and the command line alike."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from data_store.packets.sending import Sender, Sent
from data_store.panel.dropouts import drop_out, refill_reviews, replace_withdrawn
from data_store.panel.handouts import Ask, Handout, handouts
from data_store.panel.members import members, suited
from data_store.panel.routing import propose_reviews
from data_store.panel.seating import deal_sittings, open_plans
from data_store.panel.spoilers import Spoilers
from data_store.panel.tally import Tally
from data_store.panel.terms import Proposal, Share, Terms
from data_store.people import Person
from data_store.records.ledger import change
from data_store.records.record import PersonId, new_id
from data_store.review.versions import revised_items
from data_store.sittings.dealing import new_seed, shortfall
from data_store.sittings.states import states
from data_store.workspace import Workspace
from task_packs.model.errors import Cancelled, UserError
from task_packs.model.progress import Progress, quiet


def preview(path: Path, author: Person, terms: Terms, progress: Progress = quiet) -> Proposal:
    """What `hand_out` would do with the same terms. Nothing is kept."""
    with Workspace(path) as workspace:
        if terms.work == "review":
            return _propose(workspace, author, terms, progress)
        # Dealing writes as it goes, so it is done and then rolled back.
        with suppress(Cancelled), workspace.transaction():
            proposal = _propose(workspace, author, terms)
            raise Cancelled
    return proposal


def hand_out(path: Path, author: Person, terms: Terms, folder: Path, progress: Progress = quiet) -> Sent:
    with _sending(path, author, folder, progress) as (workspace, sender):
        proposal = _propose(workspace, author, terms, progress)
        if not any(share.tasks for share in proposal.shares):
            raise UserError("\n".join(("Nothing was handed out.", *proposal.warnings)))
        sender.hand_out(terms, proposal)
    return sender.sent


def fill_gaps(
    path: Path, author: Person, dropout: PersonId | None, folder: Path, progress: Progress = quiet
) -> Sent:
    """Gives the others what a dropout left, what is short of reviews, and a like item for each withdrawn."""
    with _sending(path, author, folder, progress) as (workspace, sender):
        with change(workspace, author.id, "Fill the gaps") as made:
            lacked = {plan.id: shortfall(workspace, plan) for plan in open_plans(workspace)}
            if dropout:
                drop_out(made, members(workspace)[dropout])
            replace_withdrawn(made)
        people = tuple(member for member in members(workspace).values() if not member.left)
        proposal, blind = refill_reviews(workspace, people, new_seed())
        sender.hand_out(Terms(work="review", people=people, blind=blind), proposal)
        for plan in open_plans(workspace):
            # Only the gaps just made: what was never handed out is the maintainer's to give when they choose.
            if gaps := (shortfall(workspace, plan) - lacked.get(plan.id, Counter())).total():
                sitters = {s.sitting.person for s in states(workspace) if s.sitting.plan == plan.id}
                first = tuple(sorted(people, key=lambda member: member.id not in sitters))
                terms = Terms(work="sitting", people=first, count=gaps, plan=plan.id)
                sender.hand_out(terms, deal_sittings(workspace, author.id, terms, in_all=gaps))
    return sender.sent


def ask_second_looks(path: Path, author: Person, folder: Path, progress: Progress = quiet) -> Sent:
    """Each member gets the items that have changed since they flagged them."""
    with _sending(path, author, folder, progress) as (workspace, sender):
        tally, asks = Tally(workspace), defaultdict[PersonId, list[Ask]](list)
        out = {(h.member, a.item, a.second_look) for h in tally.handouts for a in tally.outstanding(h)}
        for item in revised_items(workspace):
            ask = Ask(item.id, suited(tally.items[item.id].benchmark), second_look=item.key_revision)
            for who in item.to_look:
                if (
                    who in tally.members
                    and not tally.members[who].left
                    and (who, ask.item, ask.second_look) not in out
                ):
                    asks[who].append(ask)
        shares = [
            Share(tally.members[who], own, tasks=[tally.items[a.item].task for a in own])
            for who, own in asks.items()
        ]
        message = "These items have changed since you flagged them. Please look at them again."
        terms = Terms(work="review", people=tuple(share.member for share in shares), message=message)
        sender.hand_out(
            terms, Proposal(shares, list(Spoilers(workspace, terms.people).warnings(shares, tally.items)))
        )
    return sender.sent


def write_again(path: Path, author: Person, who: PersonId, folder: Path, progress: Progress = quiet) -> Sent:
    """Each hand-out that the person has not finished, with the latest replies; failing any, the replies."""
    with _sending(path, author, folder, progress) as (workspace, sender):
        tally = Tally(workspace)
        waiting = {state.sitting.id for state in states(workspace, who) if state.to_come}
        own = [
            h for h in handouts(workspace, who) if tally.outstanding(h) or waiting.intersection(h.sittings)
        ]
        for handout in own or [Handout(id=new_id(), member=who, work="review")]:
            sender.write(tally.members[who], handout)
    return sender.sent


def _propose(workspace: Workspace, author: Person, terms: Terms, progress: Progress = quiet) -> Proposal:
    if not terms.people:
        raise UserError("Choose at least one person.")
    return (
        propose_reviews(workspace, terms, progress)
        if terms.work == "review"
        else deal_sittings(workspace, author.id, terms)
    )


@contextmanager
def _sending(
    path: Path, author: Person, folder: Path, progress: Progress
) -> Iterator[tuple[Workspace, Sender]]:
    with (
        Workspace(path) as workspace,
        Sender(workspace, author, folder, progress) as sender,
        workspace.transaction(),
    ):
        yield workspace, sender
