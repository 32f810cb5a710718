"""G2: whether the applicant is small."""

from task_packs.model.forms import Answer
from task_packs.tasks.underwriting.book import rules
from task_packs.tasks.underwriting.book.cards import cards
from task_packs.tasks.underwriting.book.manual import listed
from task_packs.tasks.underwriting.decisions.sources import Standard
from task_packs.tasks.underwriting.decisions.work import Work

_NOT_STORES = "454"


def size_topics(code: str) -> list[str]:
    paths = cards()[code].paths
    forked = len({path.threshold for path in paths}) > 1
    figure = "receipts" if paths[0].basis == "receipts" else "average_headcount"
    return [*["channel"] * forked, figure, "affiliates"]


def size(work: Work) -> list[Answer]:
    pieces = _pieces(work)
    basis, threshold = pieces[0].basis, pieces[0].threshold
    shown = "${:,}".format if basis == "receipts" else "{:,} people".format
    rows = [
        row
        for piece in pieces
        for row in (
            ("naics_2022_to_2017", work.code, piece.code_2017),
            ("naics_2017_to_2012", piece.code_2017, piece.code_2012),
            ("sba_size_standards", piece.code_2012),
        )
    ]
    codes = listed([piece.code_2012 for piece in pieces], "or")
    work.note(f"Its 2012 code is {codes}, with a standard of {shown(threshold)}.", "2.1", rows=tuple(rows))
    if basis == "receipts":
        figure = round(sum(work.fact("receipts")) / 3) if work.follows("2.3") else work.fact("revenue")
        work.note(f"Receipts average {shown(figure)} over three years.")
    else:
        figure = work.fact("average_headcount" if work.follows("2.4") else "employees")
        work.note(f"Headcount averages {shown(figure)} over twelve months.")
    if work.follows("2.7"):
        affiliate = work.fact("affiliates")
        if affiliate.share > rules.AFFILIATE_SHARE:
            figure += (added := getattr(affiliate, basis))
            work.note(f"An affiliate that is {affiliate.share}% owned adds {shown(added)}.")
        elif affiliate.share:
            work.note(f"A holding of {affiliate.share}% does not make an affiliate.")
        else:
            work.note("There is no affiliate to add.")
    small = figure <= threshold
    verdict = "within the standard, so it is small" if small else "over the standard, so it is not small"
    work.note(f"At {shown(figure)} the applicant is {verdict}.", "2.5")
    answer = {"decision": "small" if small else "not_small", "basis": basis, "threshold": threshold}
    return [answer | {"code_2012": piece.code_2012, "figure": figure} for piece in pieces]


def store_pieces(standards: list[Standard]) -> list[Standard]:
    return [piece for piece in standards if not piece.code_2012.startswith(_NOT_STORES)] or standards


def _pieces(work: Work) -> list[Standard]:
    work.follows("2.2")
    forks = work.sources.standards()
    if len(forks) == 1:
        return forks
    if not work.follows("2.6"):
        return [max(forks, key=lambda fork: fork.threshold)]
    if len({fork.threshold for fork in forks}) == 1:
        return forks
    web = work.fact("channel") == "web"
    trade = (
        "a web-only seller, which takes electronic shopping"
        if web
        else "a walk-in shop, which takes its store code"
    )
    work.note(f"The path from {work.code} forks {len(forks)} ways, and this is {trade}.")
    return [fork for fork in forks if fork.code_2012 == rules.WEB_SELLERS] if web else store_pieces(forks)
