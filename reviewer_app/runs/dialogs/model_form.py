"""Who is asked: the endpoint, its API key and the model."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from reviewer_app.runs.dialogs.form import Form, OptionalFigure, choices, choose, whole_number
from task_packs.harness.endpoints import NAMED, ApiKey, address, find_key, remember_key
from task_packs.harness.settings import EFFORTS, REPLY_TOKENS, Model
from task_packs.model.errors import UserError

_DEFAULT = "The endpoint's default"


class ModelForm(Form):
    def __init__(self) -> None:
        super().__init__("Model")
        self.endpoint = self.add("Endpoint", QComboBox(editable=True), "Any OpenAI-compatible server.")
        self.endpoint.addItems(list(NAMED))
        self.endpoint.setCurrentIndex(-1)
        self.endpoint.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        if typed := self.endpoint.lineEdit():
            typed.setPlaceholderText("Choose one, or type an address")
        self.secret = self.add("API key", QLineEdit(echoMode=QLineEdit.EchoMode.Password))
        self.secret.setPlaceholderText("From the environment or the keyring")
        self.remember = self.add("", QCheckBox("Keep this key in the system keyring"))
        self.remember.setEnabled(False)
        self.name = self.add("Model", QLineEdit(placeholderText="As the endpoint spells it"))
        self.provider = self.add("Provider", QLineEdit(placeholderText="For OpenRouter: the one it may use"))
        self.effort = self.add(
            "Reasoning effort", choices((_DEFAULT, ""), *((e.capitalize(), e) for e in EFFORTS))
        )
        self.temperature = self.add("Temperature", OptionalFigure(_DEFAULT, most=2))
        self.reply_tokens = self.add(
            "Tokens in a reply", whole_number(10**6, step=1000), "Reasoning included."
        )
        self.reply_tokens.setValue(REPLY_TOKENS)
        # A key is given for one endpoint.
        self.endpoint.currentTextChanged.connect(self.secret.clear)
        self.secret.textChanged.connect(lambda secret: self.remember.setEnabled(bool(secret)))

    def model(self) -> Model:
        if not self.endpoint.currentText().strip():
            raise UserError("Choose an endpoint, or type an address such as http://localhost:8000/v1.")
        return Model(
            name=self.name.text().strip(),
            endpoint=address(self.endpoint.currentText()),
            provider=self.provider.text().strip(),
            effort=self.effort.currentData(),
            temperature=self.temperature.figure(),
            reply_tokens=self.reply_tokens.value(),
        )

    def show_model(self, model: Model) -> None:
        self.endpoint.setCurrentText(
            next((n for n, url in NAMED.items() if url == model.endpoint), model.endpoint)
        )
        self.name.setText(model.name)
        self.provider.setText(model.provider)
        choose(self.effort, model.effort)
        self.temperature.show_figure(model.temperature)
        self.reply_tokens.setValue(model.reply_tokens)

    def take_key(self) -> ApiKey | None:
        """The keyring is asked only now, since it may put up a prompt of its own."""
        endpoint, secret = self.model().endpoint, self.secret.text().strip()
        if not secret:
            return find_key(endpoint)
        key = ApiKey(endpoint, secret, "the dialog")
        if self.remember.isChecked():
            remember_key(key)
        return key
