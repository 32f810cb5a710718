"""Starts a model's run, or the judge's, having said what will be sent and where."""

from data_store.benchmark.items import load_instance
from data_store.exposure import Exposure, expose
from reviewer_app.reading import Read
from reviewer_app.runs.dialogs.earlier import Setup, earlier, remember
from reviewer_app.runs.dialogs.form import choices
from reviewer_app.runs.dialogs.harness_form import HarnessForm
from reviewer_app.runs.dialogs.items_form import ItemsForm
from reviewer_app.runs.dialogs.model_form import ModelForm
from reviewer_app.runs.dialogs.start import StartDialog
from reviewer_app.runs.dialogs.terms_form import TermsForm
from reviewer_app.runs.outlook import count_attempts, count_judgements, first_item
from reviewer_app.window.context import Context
from task_packs.harness.accounts import dollars
from task_packs.harness.endpoints import NAMED, ApiKey, is_local, require_key
from task_packs.harness.settings import Harness, taker_for
from task_packs.model.errors import UserError
from task_packs.model.wording import counted
from widgets.parts import button, frame, label, row


class _Asking(StartDialog[Setup]):
    """It opens on the latest settings, so that Run takes up a run that stopped."""

    def __init__(self, context: Context, title: str, kind: str) -> None:
        super().__init__(context, title)
        self.model, self.items, self.terms = ModelForm(), ItemsForm(context), TermsForm()
        self._kind, self._here = kind, str(context.workspace.path)
        known: dict[str, Setup] = {}
        for old in sorted(earlier(kind), key=lambda old: old.workspace != self._here):
            known.setdefault(taker_for(old.model, old.harness).label, old)
        self._earlier = list(known.values())
        self.earlier = choices(*((text, None) for text in known))
        self.earlier.setAccessibleName("Earlier settings")
        self.earlier.setMinimumContentsLength(20)
        self.earlier.activated.connect(self.restore)
        line = row(label("Earlier settings"), self.earlier)
        line.setStretch(1, 1)
        self.above = frame(line, "") if known else None

    def restore(self, at: int = 0) -> None:
        if self._earlier:
            self.show_setup(self._earlier[at])

    def show_setup(self, setup: Setup) -> None:
        self.model.show_model(setup.model)
        self.terms.show_terms(setup.terms)
        if setup.workspace == self._here:
            self.items.show_chosen(setup.chosen)

    def setup(self, harness: Harness) -> Setup:
        return Setup(self._here, self.items.chosen(), self.model.model(), self.terms.terms(), harness)

    def begin(self, setup: Setup) -> ApiKey | None:
        key = self.model.take_key()
        require_key(setup.model.endpoint, key)
        remember(self._kind, setup)
        return key


class ModelDialog(_Asking):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Run a model", "runs")
        self.harness = HarnessForm()
        self.preview_button = button("Show the first request…", self._preview)
        self.restore()
        self.lay_out([[self.model, self.items], [self.harness, self.terms]], self.above, self.preview_button)

    def show_setup(self, setup: Setup) -> None:
        super().show_setup(setup)
        self.harness.show_harness(setup.harness)

    def settings(self) -> Setup:
        return self.setup(self.harness.harness())

    def count(self, setup: Setup) -> tuple[Read, *tuple[object, ...]]:
        return count_attempts, taker_for(setup.model, setup.harness), setup.chosen

    def describe(self, setup: Setup, found: tuple[int, int]) -> str:
        sent = (
            "each item's question, exhibits and answer form, the harness's instructions, and what the "
            "model's tools return. Answer keys, tiers, reviews and flags are never sent."
        )
        return _notice(setup, *found, "attempt", sent)

    def job(self, setup: Setup) -> tuple[str, tuple[object, ...]]:
        arguments = (setup.model, setup.harness, setup.terms, self.begin(setup), setup.chosen)
        return "reviewer_app.runs.models:run_model", arguments

    def _preview(self) -> None:
        self.reader.ask(first_item, self.items.chosen(), done=self._show_preview)

    def _show_preview(self, first: int) -> None:
        from reviewer_app.runs.dialogs.preview import show_preview

        instance, person = load_instance(self.context.workspace, first), self.context.person.id
        expose(self.context.workspace, person, Exposure.to(instance, person, "item"))
        show_preview(self, instance, self.harness.harness())


class JudgeDialog(_Asking):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Judge free-text answers with a model", "judges")
        self.items.rows.setRowVisible(self.items.repeats, False)
        self.restore()
        self.lay_out([[self.model], [self.items, self.terms]], self.above)

    def settings(self) -> Setup:
        return self.setup(Harness())

    def count(self, setup: Setup) -> tuple[Read, *tuple[object, ...]]:
        return count_judgements, setup.model, setup.chosen

    def describe(self, setup: Setup, found: tuple[int, int]) -> str:
        sent = (
            "each imported item's question, its reference answer, and a model's answer. The verdicts are "
            "labelled model-judged, and count towards accuracy only where there is no other score."
        )
        return _notice(setup, *found, "judgement", sent)

    def job(self, setup: Setup) -> tuple[str, tuple[object, ...]]:
        arguments = (setup.model, setup.terms, self.begin(setup), setup.chosen)
        return "reviewer_app.runs.judging:run_judge", arguments


def _notice(setup: Setup, left: int, done: int, noun: str, sent: str) -> str:
    model, terms = setup.model, setup.terms
    if not left:
        raise UserError(f"There is nothing to do: these settings have already given {counted(done, noun)}.")
    if terms.spend and not terms.prices and model.endpoint == NAMED["OpenAI"]:
        raise UserError("OpenAI does not report costs, so a cap on spending needs the model's prices.")
    before = f"; {done:,} made before will not be repeated" if done else ""
    cap = (
        f"Spending stops at {dollars(terms.spend)}."
        if terms.spend is not None
        else "There is no cap on spending."
    )
    where = model.endpoint + (", on this computer" if is_local(model.endpoint) else "")
    onward = f", and on to {model.provider}" if model.provider else ""
    return f"{counted(left, noun)} to make{before}. {cap}\nSent to {where}{onward}: {sent}"
