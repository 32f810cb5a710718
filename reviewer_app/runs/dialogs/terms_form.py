"""What a run may cost, and how fast it goes."""

from reviewer_app.runs.dialogs.form import Form, money, whole_number
from task_packs.harness.settings import Prices, Terms


class TermsForm(Form):
    def __init__(self) -> None:
        super().__init__("Cost and pace")
        priced = "Used where the endpoint does not report the cost."
        self.input_price = self.add("Price of a million tokens in", money("Not given", 3), priced)
        self.output_price = self.add("Price of a million tokens out", money("Not given", 3), priced)
        self.spend = self.add(
            "Stop after spending", money("No cap", 2), "Replies under way are still billed."
        )
        self.concurrency = self.add("At once", whole_number(64))
        self.timeout = self.add("Seconds to wait for a reply", whole_number(86_400, step=60))
        self.show_terms(Terms())

    def terms(self) -> Terms:
        return Terms(
            concurrency=self.concurrency.value(),
            spend=self.spend.value() or None,
            prices=Prices.given(self.input_price.value() or None, self.output_price.value() or None),
            timeout=self.timeout.value(),
        )

    def show_terms(self, terms: Terms) -> None:
        prices = terms.prices or Prices(0, 0)
        self.input_price.setValue(prices.input)
        self.output_price.setValue(prices.output)
        self.spend.setValue(terms.spend or 0)
        self.concurrency.setValue(terms.concurrency)
        self.timeout.setValue(int(terms.timeout))
