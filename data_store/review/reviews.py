"""A person's judgement of an item."""

from enum import StrEnum
from typing import ClassVar

from data_store.records.ledger import Change
from data_store.records.record import Body, PersonId, thread_of
from task_packs.model.forms import Answer
from task_packs.model.identity import ItemId


class Judgement(StrEnum):
    SOUND = "sound"
    FLAWED = "flawed"
    UNSURE = "unsure"


class Review(Body, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "review"

    item: ItemId
    judgement: Judgement
    key_revision: str
    blind: bool = False
    """The reviewer gave this, or their own answer, before they had ever seen the key or traces."""
    order: str = ""
    """The queue's order at the time. Only `random` reviews can estimate a flaw rate."""
    seed: int | None = None
    """Of the random order."""
    filtered: bool = False
    """The item was reached through a filter, a search or a link, and not in the order's own course."""

    @property
    def subject(self) -> str:
        return self.item


class OwnAnswer(Body, frozen=True, kw_only=True):
    """A reviewer's answer to an item. It is untimed, so it is no attempt and no part of a baseline."""

    KIND: ClassVar[str] = "own_answer"

    item: ItemId
    answer: Answer
    blind: bool = False

    @property
    def subject(self) -> str:
        return self.item


def give(made: Change, opinion: Review | OwnAnswer) -> None:
    """A person has one of each for an item; a second supersedes the first."""
    made.put(opinion, thread=opinion_thread(type(opinion), made.author, opinion.item))


def opinion_thread(kind: type[Review | OwnAnswer], person: PersonId, item: ItemId) -> str:
    return thread_of(kind.KIND, person, item)
