"""What a run may cost, and how fast it goes."""

from reviewer_app.runs.dialogs.form import Form, OptionalFigure, whole_number
from task_packs.harness.settings import Prices, Terms


class TermsForm(Form):
    def __init__(self) -> None:
        super().__init__("Cost and pace")
        priced = "In US dollars. Used where the endpoint does not report the cost."
        self.input_price = self.add("Price of a million tokens in", OptionalFigure("Not given", "$"), priced)
        self.output_price = self.add(
            "Price of a million tokens out", OptionalFigure("Not given", "$"), priced
        )
        overshoot = "In US dollars. Replies under way are still billed."
        self.spend = self.add("Stop after spending", OptionalFigure("No cap", "$"), overshoot)
        self.concurrency = self.add("Requests at once", whole_number(64))
        self.timeout = self.add("Seconds to wait for a reply", whole_number(86_400, step=60))
        self.show_terms(Terms())

    def terms(self) -> Terms:
        return Terms(
            concurrency=self.concurrency.value(),
            spend=self.spend.figure(),
            prices=Prices.given(self.input_price.figure(), self.output_price.figure()),
            timeout=self.timeout.value(),
        )

    def show_terms(self, terms: Terms) -> None:
        self.input_price.show_figure(terms.prices.input if terms.prices else None)
        self.output_price.show_figure(terms.prices.output if terms.prices else None)
        self.spend.show_figure(terms.spend)
        self.concurrency.setValue(terms.concurrency)
        self.timeout.setValue(int(terms.timeout))
