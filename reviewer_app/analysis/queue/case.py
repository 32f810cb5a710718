"""Gathers from a workspace what the ranking needs."""

from itertools import groupby

import msgspec
import numpy as np

from data_store.benchmark.items import load_item
from data_store.records.ledger import standing
from data_store.results.columns import deciding_verdicts, further_verdicts
from data_store.results.subjects import load_form
from data_store.review.reviews import OwnAnswer
from data_store.workspace import Workspace
from reviewer_app.analysis.arrays import Floats, Ints, Mask, numbered, totals
from reviewer_app.analysis.facts import Facts
from reviewer_app.analysis.queue.agreement import SHORT, Groups
from reviewer_app.analysis.queue.doubt import KEY, NO_ANSWER
from reviewer_app.analysis.queue.ranking import Case
from task_packs.model.attempts import Taker
from task_packs.model.forms import Answer
from task_packs.model.keys import Margin
from task_packs.model.progress import Progress
from task_packs.model.verdicts import CRITERIA, Outcome, Verdict
from task_packs.scoring.scorer import score_answer

_verdict = msgspec.json.Decoder(Verdict).decode
_margins = msgspec.json.Decoder(list[Margin]).decode


def gather(workspace: Workspace, facts: Facts, progress: Progress) -> Case:
    task = numbered((item.benchmark, item.task) for item in facts.items)[0]
    attempts, votes = facts.attempts, _Votes(workspace, facts)
    answer, reads_as_key = votes.grouped(progress)
    stored, reviewers = len(attempts), len(votes.item) - len(attempts)
    marked_wrong = (attempts.credit == 0) & reads_as_key[:stored]
    disputed = _disputes(workspace, facts, task[attempts.item], marked_wrong)
    counted = votes.counted | (answer != NO_ANSWER)
    return Case(
        takers=votes.takers,
        item=votes.item[counted],
        taker=votes.taker[counted],
        answer=answer[counted],
        listed_slip=votes.listed_slip[counted],
        miss=votes.miss[counted],
        disputed=np.pad(disputed, (0, reviewers))[counted],
        task=task,
        peers=numbered((item.benchmark, item.task, item.tier, item.variant) for item in facts.items)[0],
        margins=[min(_margins(item.margins), key=lambda m: m.ratio, default=None) for item in facts.items],
    )


class _Votes:
    """Every attempt, and after them the answers that reviewers gave blind."""

    def __init__(self, workspace: Workspace, facts: Facts) -> None:
        self._workspace, self._facts, attempts = workspace, facts, facts.attempts
        found = deciding_verdicts(workspace, facts.moment)
        verdicts = dict(zip(facts.rows_of(found).tolist(), map(_verdict, found["body"]), strict=True))
        self._answers: list[str] = facts.column(workspace, "answer")
        self.takers, own = list(facts.takers), list[tuple[int, int, bool, bool]]()
        places = {item.id: place for place, item in enumerate(facts.items)}
        for record in standing(workspace, OwnAnswer):
            if record.body.blind and (place := places.get(record.body.item)) is not None:
                item = load_item(workspace, facts.items[place].n)
                verdict = verdicts[len(self._answers)] = score_answer(
                    item.instance.form, item.key, record.body.answer
                )
                self._answers.append(msgspec.json.encode(record.body.answer).decode())
                if (reviewer := Taker(record.author, "person")) not in self.takers:
                    self.takers.append(reviewer)
                scored = verdict.outcome is not Outcome.UNSCORED
                own.append((place, self.takers.index(reviewer), scored, verdict.outcome is Outcome.CORRECT))
        item_of, taker_of, scored_of, correct_of = np.array(own, np.int64).reshape(-1, 4).T
        self.item, self.taker = np.append(attempts.item, item_of), np.append(attempts.taker, taker_of)
        self.counted = np.append(attempts.scored, scored_of > 0)
        self._correct = np.append(attempts.correct, correct_of > 0)
        self._finished = np.append(attempts.finished, np.ones(len(own), bool))
        self.listed_slip, self.miss = np.zeros(len(self.item), bool), np.full(len(self.item), np.nan)
        for row, verdict in verdicts.items():
            # A slip in units is the scorer's guess, and the key may be the one that made it.
            self.listed_slip[row] = verdict.slip not in ("", "unit_slip")
            misses = [part.distance or np.inf for part in verdict.parts if part.correct is False]
            self.miss[row] = max(misses, default=np.nan)

    def grouped(self, progress: Progress) -> tuple[Ints, Mask]:
        """Each vote's answer, numbered, and whether it reads the same as the key.

        Nobody may have marked an imported answer. A short one still votes, by whether it reads as the key.
        """
        answer, as_key = np.where(self._correct, KEY, NO_ANSWER), np.zeros(len(self.item), bool)
        rows = np.flatnonzero(~self._correct & (self.counted | self._finished))
        rows = rows[np.argsort(self.item[rows], kind="stable")].tolist()
        for place, own in groupby(rows, self.item.tolist().__getitem__):
            if place % 200 == 0:
                progress("Ranking the queue", place, len(self._facts.items))
            item = self._facts.items[place]
            groups, numbers = Groups(load_form(self._workspace, item)), dict[str, int]()
            key = groups.number(_decoded(item.answer))
            for row in own:
                text, scored = self._answers[row], self.counted[row]
                if scored or (key != NO_ANSWER and max(len(text), len(item.answer)) <= SHORT):
                    number = numbers.get(text) or numbers.setdefault(text, groups.number(_decoded(text)))
                    as_key[row] = same = number == key != NO_ANSWER
                    answer[row] = KEY if same and not scored else number
        return answer, as_key


def _decoded(text: str) -> Answer:
    answer: Answer = msgspec.json.decode(text)
    return answer


def _disputes(workspace: Workspace, facts: Facts, task: Ints, marked_wrong: Mask) -> Floats:
    """A scorer that often differs from the first is measuring something else, and counts for little."""
    found, attempts = further_verdicts(workspace, facts.moment), facts.attempts
    rows, (scorer, names) = facts.rows_of(found), numbered(found["scorer"])
    outcome = np.array(found["outcome"], str)
    rival = np.array([name not in CRITERIA for name in names], bool)[scorer] & (outcome != Outcome.PARTIAL)
    rival &= attempts.scored[rows] & ~facts.overridden[rows]
    differs = (outcome == Outcome.CORRECT) != attempts.correct[rows]
    # Reading the answer against the key is one more scorer.
    scored = np.flatnonzero(attempts.scored & ~facts.overridden)
    rows = np.append(rows[rival], scored)
    differs = np.append(differs[rival], marked_wrong[scored])
    pair = task[rows] * (len(names) + 1) + np.append(scorer[rival], np.full(len(scored), len(names)))
    usual = totals(pair, differs)[pair] / (np.bincount(pair)[pair] + 2)
    disputed = np.zeros(len(attempts))
    np.maximum.at(disputed, rows, differs * np.maximum(1 - 2 * usual, 0))
    return disputed
