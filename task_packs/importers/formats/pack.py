"""Fairmark's own packs."""

from task_packs.importers.format import ZipFormat
from task_packs.packs.format import MANIFEST
from task_packs.packs.reading import read_pack

ZIP_FORMAT = ZipFormat(lambda archive: MANIFEST in archive.members, read_pack)
