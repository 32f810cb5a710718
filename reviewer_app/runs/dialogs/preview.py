"""Shows, word for word, how an attempt would begin."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from task_packs.environments.registry import toolbox_for
from task_packs.harness.opening import opening
from task_packs.harness.python.sandbox import Limits
from task_packs.harness.python.tool import python_toolbox
from task_packs.harness.settings import Harness
from task_packs.model.instances import Instance
from widgets.parts import STRETCH, button, column, row


def show_preview(parent: QWidget, instance: Instance, harness: Harness) -> None:
    toolbox = toolbox_for(instance)
    if toolbox is None and harness.has_python:
        toolbox = python_toolbox(lambda _: ("", False), Limits())
    first = opening(instance, harness, toolbox)
    declared = first.delivery.tools if first.delivery.offer(tools_on=True) else ()
    parts = {
        "INSTRUCTIONS": first.system,
        "TOOLS": "\n".join(f"{tool.name}: {tool.description}" for tool in declared),
        "ITEM": first.item,
    }
    text = QPlainTextEdit(readOnly=True)
    text.setPlainText("\n\n\n".join(f"────  {name}  ────\n\n{part}" for name, part in parts.items() if part))
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(f"The first request for item {instance.name}")
    dialog.setLayout(column(text, row(STRETCH, button("Close", dialog.accept)), margin=12))
    dialog.resize(parent.size())
    dialog.open()
