"""What a run is asked to do. Nothing heavy is imported, so a dialog or `--help` can use it."""

from enum import StrEnum
from functools import cache
from importlib.resources import files

from task_packs.harness.endpoints import NAMED, host_of
from task_packs.model.attempts import Ending, Taker
from task_packs.model.errors import UserError
from task_packs.model.identity import AttemptId, ItemId, Value, digest

HARNESS_VERSION = "1"
"""Raise it with any change to what a model is told, or to how its reply is read."""

RETRIED = (Ending.NOT_COMPLETED, Ending.CANCELLED)
"""The model was not allowed to finish, so the next run tries again."""

REPLY_TOKENS = 16_000
EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")


class Delivery(StrEnum):
    NATIVE = "native"
    JSON_TEXT = "json-text"
    NONE = "none"

    @property
    def label(self) -> str:
        return {"native": "Native tools", "json-text": "JSON text", "none": "No tools"}[self]


class Model(Value, frozen=True, kw_only=True):
    """Who is asked, and how."""

    name: str
    endpoint: str
    """As `endpoints.address` gives it."""
    provider: str = ""
    effort: str = ""
    temperature: float | None = None
    reply_tokens: int = REPLY_TOKENS

    def __post_init__(self) -> None:
        if not self.name:
            raise UserError("Give the model's name, as the endpoint spells it.")
        if self.endpoint == NAMED["OpenRouter"] and not self.provider:
            raise UserError("Pin a provider: OpenRouter's providers serve one model in different ways.")
        if self.effort and self.effort not in EFFORTS:
            raise UserError(f"“{self.effort}” is no reasoning effort. Choose from: {', '.join(EFFORTS)}.")


class Harness(Value, frozen=True, kw_only=True):
    methods: bool = True
    python: bool = True
    rules: bool = True
    delivery: Delivery = Delivery.NATIVE
    clean_up: bool = True
    repair: bool = True
    rounds: int = 45
    """Enough for an underwriting item's 40 calls, one at a time."""
    attempt_tokens: int | None = None

    @property
    def has_python(self) -> bool:
        return self.python and self.delivery is not Delivery.NONE

    @property
    def has_repair(self) -> bool:
        return self.repair and self.clean_up


class Prices(Value, frozen=True):
    """US dollars for a million tokens."""

    input: float
    output: float

    @staticmethod
    def given(input: float | None, output: float | None) -> "Prices | None":
        if input is None and output is None:
            return None
        if input is None or output is None:
            raise UserError("Give both prices, for input and for output, or neither.")
        return Prices(input, output)


class Terms(Value, frozen=True, kw_only=True):
    """Settings that leave the taker the same, so that a run can resume under others."""

    concurrency: int = 4
    spend: float | None = None
    prices: Prices | None = None
    timeout: float = 600
    retries: int = 4


@cache
def resource(name: str) -> str:
    return (files("resources") / "harness" / f"{name}.md").read_text("utf-8").strip()


def taker_for(model: Model, harness: Harness) -> Taker:
    settings = _recorded(model, harness)
    usual = _recorded(Model(name=model.name, endpoint=""), Harness())
    if harness.delivery is Delivery.NONE:
        usual["Python tool"] = "Off"
    if not harness.clean_up:
        usual["Repair call"] = "Off"
    if model.endpoint in NAMED.values():
        usual["Endpoint"] = model.endpoint
    words = {"Endpoint": host_of(model.endpoint), "Provider": model.provider}
    words["Delivery"] = "no tools" if harness.delivery is Delivery.NONE else harness.delivery.label
    variant = [
        words.get(name) or (f"no {_lower(name)}" if value == "Off" else f"{_lower(name)} {value}")
        for name, value in settings.items()
        if value != usual[name]
    ]
    return Taker(model.name, "model", ", ".join(variant), settings)


def attempt_id(taker_id: str, item: ItemId, epoch: int) -> AttemptId:
    """Known in advance, which is how a run resumes."""
    return AttemptId(digest("run", taker_id, item, epoch))


def judge_names(model: Model) -> tuple[str, str]:
    """The scorers of the judge's two verdicts."""
    return f"Correctness, model-judged by {model.name}", f"Conciseness, model-judged by {model.name}"


def _recorded(model: Model, harness: Harness) -> dict[str, str]:
    switch, unset = {True: "On", False: "Off"}, "The endpoint's default"
    return {
        "Delivery": harness.delivery.label,
        "Methods reference": switch[harness.methods],
        "Python tool": switch[harness.has_python],
        "Tool rules": switch[harness.rules],
        "Answer clean-up": switch[harness.clean_up],
        "Repair call": switch[harness.has_repair],
        "Reasoning effort": model.effort or unset,
        "Temperature": unset if model.temperature is None else f"{model.temperature:g}",
        "Rounds": str(harness.rounds),
        "Reply tokens": str(model.reply_tokens),
        "Attempt tokens": str(harness.attempt_tokens or "No cap"),
        "Provider": model.provider or "Not pinned",
        "Endpoint": model.endpoint,
        "Harness version": HARNESS_VERSION,
    }


def _lower(name: str) -> str:
    return name if name.startswith("Python") else name.lower()
