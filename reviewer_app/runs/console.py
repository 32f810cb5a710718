"""A sitter's Python, with the libraries and files that a model gets. It runs their own code, unconfined."""

from pathlib import Path

from PySide6.QtCore import QTemporaryDir
from PySide6.QtWidgets import QWidget

from task_packs.harness.exhibit_files import exhibit_files, write_files
from task_packs.harness.python.launching import command_for
from task_packs.model.instances import Instance
from widgets.console.python_console import PythonConsole

_MOST_NAMED = 10


def console_for(instance: Instance, parent: QWidget | None = None) -> PythonConsole:
    folder, files = QTemporaryDir(), exhibit_files(instance)
    write_files(Path(folder.path()), files)
    welcome = "NumPy, pandas and chainladder are ready as np, pd and cl."
    if len(files) > _MOST_NAMED:
        welcome += f" The exhibits are {len(files)} files; “import os; os.listdir()” names them."
    elif files:
        welcome += f" The exhibits are these files: {', '.join(files)}."
    if table := next((name for name in files if name.endswith(".csv")), None):
        welcome += f' Try pd.read_csv("{table}").'
    return PythonConsole(command_for("console"), folder, welcome, parent)
