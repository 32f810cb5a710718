"""Theme, text size and help."""

from reviewer_app import VERSION
from reviewer_app.window.actions import Action
from reviewer_app.window.context import Context
from reviewer_app.window.messages import tell
from reviewer_app.window.preferences import TEXT_SIZES, apply_look, preferences, text_size, theme_mode
from widgets.theme import TEXT_SIZE


def _prefer(context: Context, name: str, value: object) -> None:
    preferences().setValue(name, value)
    apply_look()
    context.state_changed.emit()


def _theme(title: str, mode: str) -> Action:
    return Action(
        "View", title, lambda c: _prefer(c, "theme", mode), group=70, checked=lambda _: theme_mode() == mode
    )


def _resize_text(context: Context, size: int) -> None:
    if size in TEXT_SIZES:
        _prefer(context, "text_size", size)


def _keys(context: Context) -> None:
    from reviewer_app.window.keys import KeysDialog

    KeysDialog(context).open()


def _about(context: Context) -> None:
    facts = (
        "No credentialed expert has yet reviewed the built-in packs.",
        "Nothing leaves this computer unless you start a model run.",
        f"This workspace is {context.workspace.path}",
    )
    tell(context.window, f"Fairmark {VERSION}", "\n".join(facts))


ACTIONS = (
    Action("View", "Larger text", lambda c: _resize_text(c, text_size() + 1), "Ctrl++ Ctrl+=", 60),
    Action("View", "Smaller text", lambda c: _resize_text(c, text_size() - 1), "Ctrl+-", 60),
    Action("View", "Usual text size", lambda c: _resize_text(c, TEXT_SIZE), "Ctrl+0", 60),
    _theme("Light or dark, as the system is", "system"),
    _theme("Light", "light"),
    _theme("Dark", "dark"),
    Action("Help", "All keys", _keys, "? F1"),
    Action("Help", "About Fairmark", _about),
)
