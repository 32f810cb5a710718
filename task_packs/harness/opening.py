"""An attempt's first request, for the attempt itself and for showing what will be sent."""

from dataclasses import dataclass

from task_packs.environments.toolbox import Toolbox
from task_packs.harness.deliveries import JsonText, Native
from task_packs.harness.prompt import item_prompt, system_prompt
from task_packs.harness.settings import Delivery, Harness
from task_packs.model.instances import Instance


@dataclass(frozen=True)
class Opening:
    delivery: Native
    system: str
    item: str


def opening(instance: Instance, harness: Harness, toolbox: Toolbox | None) -> Opening:
    dialect = JsonText if toolbox and harness.delivery is Delivery.JSON_TEXT else Native
    delivery = dialect(toolbox.tools if toolbox else (), harness.clean_up)
    notes = (toolbox.instructions, delivery.notes()) if toolbox else ()
    with_files = bool(toolbox) and not instance.environment
    return Opening(delivery, system_prompt(instance, harness, *notes), item_prompt(instance, with_files))
