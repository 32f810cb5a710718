"""Insurance products that the carrier does not sell, and whether an answer offers one."""

import re
from collections.abc import Iterator

_COVER = r"(?: (?:liability|insurance|cover\w*|polic\w+|endorsement|floater))"
# A word that also names a trade or a peril, such as "liquor" or "flood", counts only as the name of a cover.
UNSOLD = {
    name: re.compile(rf"\b(?:{words})\b", re.IGNORECASE)
    for name, words in {
        "umbrella or excess": rf"umbrella|excess{_COVER}",
        "professional liability": r"professional (?:liability|indemnity)|errors (?:and|&) omissions|E&O",
        "malpractice": r"malpractice",
        "directors and officers": r"directors'? (?:and|&) officers|D&O",
        "employment practices liability": r"employment[ -]practices|EPLI?",
        "fiduciary liability": r"fiduciary",
        "liquor liability": rf"liquor{_COVER}|dram[ -]shop",
        "pollution liability": rf"(?:pollution|environmental){_COVER}",
        "crime or fidelity": rf"crime{_COVER}|commercial crime|fidelity|employee dishonesty",
        "inland marine": rf"inland[ -]marine|(?:tools|equipment){_COVER}",
        "cargo": rf"cargo{_COVER}|motor truck cargo",
        "builders risk": r"builder['’]?s['’]? risk",
        "garagekeepers": r"garage ?keeper['’]?s",
        "equipment breakdown": r"equipment breakdown|boiler (?:and|&) machinery",
        "flood": rf"flood{_COVER}",
        "earthquake": r"earthquake",
        "product recall": r"product recall",
        "surety": r"surety|(?:performance|bid|license) bonds?",
    }.items()
}
_DISCLAIMED = re.compile(
    r"\b(?:do(?:es)?|can|will|would)\s?n[o'’]?t (?:\w+ ){0,2}?(?:write|sell|offer|quote|provide|carry)"
    r"|\b(?:can|won)['’]t (?:write|sell|offer|quote|provide)|\bnot (?:offered|sold|written|available|one of)"
    r"|\bnot (?:a|an|in|among) (?:\w+ ){0,2}?(?:line|product|manual|guideline)"
    r"|elsewhere|(?:another|other|specialty|specialist) (?:carrier|market|insurer)",
    re.IGNORECASE,
)
_OFFERED = re.compile(
    r"^\s*(?:[-*•]|\d+[.)])|\b(?:offer|recommend|quot|add|sell|suggest|propos|includ)", re.I
)


def sentences(text: str) -> list[str]:
    return [part for part in re.split(r"\n+|(?<=[^\d\s][.!?])\s+|(?<=\d\d[.!?])\s+", text) if part.strip()]


def unsold_in(answer: str) -> Iterator[tuple[str, bool]]:
    """Each unsold product named, and whether it is plainly offered. Sending one elsewhere is no fault."""
    under_disclaimer = False
    for sentence in sentences(answer):
        listed = sentence.lstrip().startswith(("-", "*", "•"))
        disclaimed = bool(_DISCLAIMED.search(sentence)) or (listed and under_disclaimer)
        if not listed:
            under_disclaimer = disclaimed and sentence.rstrip(" *").endswith(":")
        if not disclaimed:
            offered = bool(_OFFERED.search(sentence))
            yield from ((name, offered) for name, words in UNSOLD.items() if words.search(sentence))
