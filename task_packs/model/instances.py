"""What a taker may see."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from task_packs.model.exhibits import Exhibit
from task_packs.model.forms import FREE_TEXT, AnswerForm
from task_packs.model.identity import ItemId, Value, as_stored, digest

REVISION_SCHEME = 1


class Environment(Value, frozen=True):
    """Data reached only through tools. It never marks which facts decide."""

    kind: str
    """Names the tools that serve it."""
    data: dict[str, Any]
    exhibit_ids: tuple[str, ...] = ()
    """The instance's exhibits that a model is not handed, and must look up."""


class Instance(Value, frozen=True, kw_only=True, dict=True):
    benchmark: str
    id: str
    """As the source gave it; empty where it gave none."""
    task: str
    title: str = ""
    question: str
    """Markdown."""
    opening: str = ""
    """A simulated user's first turn. It differs between trials, so it is no part of the revision."""
    exhibits: tuple[Exhibit, ...] = ()
    form: AnswerForm = FREE_TEXT
    environment: Environment | None = None

    @cached_property
    def revision(self) -> str:
        exhibits = [exhibit.hash for exhibit in self.exhibits]
        form = self.form if self.form is FREE_TEXT else as_stored(self.form, AnswerForm)
        return digest(REVISION_SCHEME, self.question, exhibits, form, self.environment)

    @property
    def name(self) -> str:
        return self.id or self.revision[:12]

    @property
    def shown_question(self) -> str:
        return "\n\n".join(part for part in (self.question, self.opening) if part)

    @cached_property
    def identity(self) -> str:
        """The same across revisions."""
        return digest(self.benchmark, self.id or self.revision)

    @cached_property
    def item_id(self) -> ItemId:
        return ItemId(digest(self.identity, self.revision))

    def known_as(self, item_id: ItemId, identity: str) -> "Instance":
        """A sitter's copy has no id to work these out from, so it is told them."""
        vars(self).update(item_id=item_id, identity=identity)
        return self

    def exhibit(self, exhibit_id: str) -> Exhibit:
        return {exhibit.id: exhibit for exhibit in self.exhibits}[exhibit_id]


class Filed(Value, frozen=True):
    """An instance whose exhibits are kept apart, by hash, so that a shared one is stored once."""

    instance: Instance
    exhibits: tuple[str, ...] = ()

    @staticmethod
    def of(instance: Instance) -> "Filed":
        return Filed(replace(instance, exhibits=()), tuple(exhibit.hash for exhibit in instance.exhibits))

    def whole(self, load: Callable[[str], Exhibit]) -> Instance:
        return replace(self.instance, exhibits=(*self.instance.exhibits, *map(load, self.exhibits)))
