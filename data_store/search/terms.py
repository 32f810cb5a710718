"""What the user typed, as an index query and as a pattern. It is always text, never query syntax."""

import re
from dataclasses import dataclass

_WORD = re.compile(r"[^\W_]+")
_SHORTEST_PREFIX = 3


@dataclass(frozen=True)
class Terms:
    phrases: tuple[tuple[str, ...], ...]
    """All must occur. Quoted words make one phrase, and so does `7,392`."""

    @staticmethod
    def typed(text: str) -> "Terms":
        pieces = re.findall(r'["“][^"”]*["”]|\S+', text)
        return Terms(tuple(words for piece in pieces if (words := tuple(_WORD.findall(piece)))))

    def queries(self) -> list[str]:
        """As typed, and then with the last word taken as a beginning."""
        whole = " ".join(f'"{" ".join(words)}"' for words in self.phrases)
        return [whole, f"{whole}*"] if len(self.phrases[-1][-1]) >= _SHORTEST_PREFIX else [whole]

    def patterns(self) -> list[re.Pattern[str]]:
        """The words side by side, then each phrase alone."""
        together = tuple(word for words in self.phrases for word in words)
        return [_pattern(words) for words in dict.fromkeys((together, *self.phrases))]

    def all_in(self, text: str) -> bool:
        return all(_pattern(words).search(text) for words in self.phrases)


def _pattern(words: tuple[str, ...]) -> re.Pattern[str]:
    first, *rest = map(re.escape, words)
    # The boundary is tested after the first word, which lets the engine skip ahead to that word.
    start = rf"{first}(?<![^\W_]{first})"
    return re.compile(r"[\W_]+".join([start, *rest]), re.IGNORECASE)
