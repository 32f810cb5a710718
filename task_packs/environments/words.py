"""Ranks short texts against a few everyday words."""

import math
import re
from collections import Counter
from collections.abc import Sequence

_WORD = re.compile(r"[a-z0-9]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ers?|ed|ies|(?<!s)e?s|[ey])$")
_FILLER = frozenset(re.split(" ", "a an and are at by do for from in is it of on or our the to we what with"))


def stems(text: str) -> list[str]:
    """So that "plumber", "plumbers" and "plumbing" meet."""
    return [_ENDING.sub("", word) for word in _WORD.findall(text.lower()) if word not in _FILLER]


class Index:
    def __init__(self, texts: Sequence[str]) -> None:
        self._counts = [Counter(stems(text)) for text in texts]

    def search(self, query: str) -> list[int]:
        """Positions of the texts that match, best first. A word may be cut short; rare words count most."""
        scores: Counter[int] = Counter()
        for stem in set(stems(query)):
            hits = {
                at: found
                for at, counts in enumerate(self._counts)
                if (found := counts[stem] or 0.5 * any(word.startswith(stem) for word in counts))
            }
            rarity = math.log(1 + len(self._counts) / max(len(hits), 1))
            for at, found in hits.items():
                scores[at] += round(1000 * rarity * found / (found + 0.5))
        return sorted(scores, key=lambda at: (-scores[at], at))
