"""Opening packets and workspaces with a double click."""

import sys

from reviewer_app.associations import associate, is_associated
from reviewer_app.window.actions import Action
from reviewer_app.window.context import Context


def _switch(context: Context) -> None:
    associate(wanted := not is_associated())
    context.say(
        f"A double click {'now' if wanted else 'no longer'} opens packets and workspaces in Fairmark."
    )


_SWITCH = Action(
    "File", "Open packets with a double click", _switch, group=90, checked=lambda _: is_associated()
)
ACTIONS = () if sys.platform == "darwin" else (_SWITCH,)
