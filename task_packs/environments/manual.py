"""A manual in Markdown, read by section and searched by paragraph."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from task_packs.environments.words import Index

_HEADING = re.compile(r"^## +(\S+) +(.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Section:
    id: str
    title: str
    text: str

    @property
    def heading(self) -> str:
        return f"{self.id} {self.title}"


@dataclass(frozen=True)
class Manual:
    sections: tuple[Section, ...]

    @cached_property
    def paragraphs(self) -> list[tuple[Section, str]]:
        return [(section, text) for section in self.sections for text in section.text.split("\n\n")]

    @cached_property
    def _index(self) -> Index:
        return Index([f"{section.title} {text}" for section, text in self.paragraphs])

    def section(self, name: str) -> Section | None:
        """By id, number, paragraph number, title or heading: "G4", "4", "4.2", "Qualified appetite"."""
        wanted = name.strip().casefold()
        number = re.match(r"(?:section\s*)?[a-z]?(\d+)", wanted)
        for section in self.sections:
            if wanted == section.title.casefold() or (number and number[1] == section.id[1:]):
                return section
        return None

    def search(self, text: str) -> list[tuple[Section, str]]:
        return [self.paragraphs[at] for at in self._index.search(text)]


@lru_cache(maxsize=4)
def read_manual(markdown: str) -> Manual:
    parts = _HEADING.split(markdown)[1:]
    thirds = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    return Manual(tuple(Section(name, title, text.strip()) for name, title, text in thirds))
