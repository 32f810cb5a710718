"""The user's own data folder."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    return Path(os.environ.get("FAIRMARK_HOME") or platformdirs.user_data_dir("Fairmark", appauthor=False))
