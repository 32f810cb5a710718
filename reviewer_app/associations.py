"""Has a double click on a packet or a workspace start this Fairmark. It is for one user, who must ask.

On macOS there is nothing to do: the app itself declares its kinds of file.
"""

import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from task_packs.model.errors import UserError

KINDS = {"fmpacket": "Fairmark packet", "fairmark": "Fairmark workspace"}


def _program() -> list[str]:
    python = Path(sys.executable)
    if getattr(sys, "frozen", False):
        return [str(python.with_name(f"Fairmark{python.suffix}"))]
    # Without -P, a Python file beside the packet could be imported.
    return [str(python.with_name("pythonw.exe") if os.name == "nt" else python), "-P", "-m", "reviewer_app"]


if sys.platform == "win32":
    import winreg

    _USER = winreg.HKEY_CURRENT_USER
    _CLASSES = r"Software\Classes"

    @cache
    def is_associated() -> bool:
        return _value(r"Fairmark.fmpacket\shell\open\command") == _command()

    def associate(wanted: bool) -> None:
        import ctypes

        is_associated.cache_clear()
        for ending, title in KINDS.items():
            kind = f"Fairmark.{ending}"
            values = {
                rf"{kind}\shell\open\command": _command(),
                rf"{kind}\shell\open": "",
                rf"{kind}\shell": "",
                rf"{kind}\DefaultIcon": f"{_program()[0]},0",
                kind: title,
                f".{ending}": kind,
            }
            for key, value in values.items():
                if wanted:
                    winreg.SetValue(_USER, rf"{_CLASSES}\{key}", winreg.REG_SZ, value)
                elif key.startswith(kind) or _value(key) == kind:
                    with suppress(OSError):
                        winreg.DeleteKey(_USER, rf"{_CLASSES}\{key}")
        ctypes.windll.shell32.SHChangeNotify(0x08000000, 0, None, None)  # SHCNE_ASSOCCHANGED

    def _command() -> str:
        program, *words = _program()
        return " ".join((f'"{program}"', *words, '"%1"'))

    def _value(key: str) -> str:
        with suppress(OSError):
            return winreg.QueryValue(_USER, rf"{_CLASSES}\{key}")
        return ""

else:

    @cache
    def is_associated() -> bool:
        with suppress(OSError, ValueError):
            return (_shared() / "applications/fairmark.desktop").read_text(encoding="utf-8") == _entry()
        return False

    def associate(wanted: bool) -> None:
        import shutil
        import subprocess

        if not all(map(shutil.which, ("update-mime-database", "update-desktop-database"))):
            raise UserError("This needs the system's shared-mime-info and desktop-file-utils packages.")
        is_associated.cache_clear()
        kinds = "".join(
            f'<mime-type type="application/x-{ending}"><comment>{title}</comment>'
            f'<glob pattern="*.{ending}"/></mime-type>\n'
            for ending, title in KINDS.items()
        )
        info = f'<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">\n{kinds}</mime-info>\n'
        for path, text, update, folder in (
            ("mime/packages/fairmark.xml", info, "update-mime-database", "mime"),
            ("applications/fairmark.desktop", _entry(), "update-desktop-database", "applications"),
        ):
            (file := _shared() / path).parent.mkdir(parents=True, exist_ok=True)
            if wanted:
                file.write_text(text, encoding="utf-8")
            else:
                file.unlink(missing_ok=True)
            subprocess.run([update, _shared() / folder], capture_output=True)

    def _shared() -> Path:
        return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")

    def _entry() -> str:
        # The specification escapes an argument twice: once for its quotes, and once as a value.
        quoted = ('"' + re.sub(r'(["`$\\])', r"\\\1", word) + '"' for word in _program())
        command = " ".join(quoted).replace("\\", "\\\\").replace("%", "%%")
        kinds = "".join(f"application/x-{ending};" for ending in KINDS)
        return f"[Desktop Entry]\nType=Application\nName=Fairmark\nExec={command} %f\nMimeType={kinds}\n"
