"""What the user typed, as an index query and as a pattern. It is always text, never query syntax."""

import re
from dataclasses import dataclass
from itertools import chain

_WORD = re.compile(r"[^\W_]+")
_FIGURE = re.compile(r"(?<![\w.,-])-?(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]{3,14})(?!\w|,[0-9])")
_SHORTEST_PREFIX = 3


Words = tuple[str, ...]


@dataclass(frozen=True)
class Terms:
    phrases: tuple[tuple[Words, ...], ...]
    """All must occur, in one of their spellings. Quoted words make one phrase, and so does `7,392`."""

    @staticmethod
    def typed(text: str) -> "Terms":
        pieces = re.findall(r'["“][^"”]*["”]|\S+', text)
        return Terms(tuple(_spellings(piece) for piece in pieces if _WORD.search(piece)))

    def queries(self) -> list[str]:
        """As typed, then with figures spelt either way, and then with the last word taken as a beginning."""
        quoted = [[f'"{" ".join(words)}"' for words in spellings] for spellings in self.phrases]
        queries = [whole := " ".join(spellings[0] for spellings in quoted)]
        if any(len(spellings) > 1 for spellings in quoted):
            queries.append(" AND ".join(f"({' OR '.join(spellings)})" for spellings in quoted))
        return [*queries, f"{whole}*"] if len(self.phrases[-1][0][-1]) >= _SHORTEST_PREFIX else queries

    def patterns(self) -> list[re.Pattern[str]]:
        """The words side by side, then each phrase alone."""
        together = tuple(word for spellings in self.phrases for word in spellings[0])
        return [_pattern(words) for words in dict.fromkeys((together, *chain(*self.phrases)))]

    def all_in(self, text: str) -> bool:
        return all(any(_pattern(words).search(text) for words in spellings) for spellings in self.phrases)


def _spellings(piece: str) -> tuple[Words, ...]:
    """An exhibit shows 7,392 where a model's code prints 7392."""
    spelt = (piece, _FIGURE.sub(_other_way, piece))
    return tuple(dict.fromkeys(tuple(_WORD.findall(text)) for text in spelt))


def _other_way(figure: re.Match[str]) -> str:
    return figure[0].replace(",", "") if "," in figure[0] else f"{int(figure[0]):,}"


def _pattern(words: Words) -> re.Pattern[str]:
    first, *rest = map(re.escape, words)
    # The boundary is tested after the first word, which lets the engine skip ahead to that word.
    start = rf"{first}(?<![^\W_]{first})"
    return re.compile(r"[\W_]+".join([start, *rest]), re.IGNORECASE)
