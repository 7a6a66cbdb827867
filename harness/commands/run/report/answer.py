"""The answer of a sweep: one paragraph for each cancer and outcome, from the stored tables."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import isnan

from harness.catalog.cancers import are_related
from harness.commands.run.report.claims import (
    NAMED,
    Claim,
    Claims,
    adds_value,
    below_chance,
    c_index_of,
    yardstick_name,
)
from harness.commands.run.report.view import Row, Sweep
from harness.evaluation.cells import FEW_EVENTS
from harness.evaluation.pools import Pool
from harness.evaluation.roles import CONTESTANT, OTHER_CANCER, YARDSTICK
from harness.reasons import codes_in
from harness.results.sharing import subset_words
from harness.wording import ALPHA, count, interval, listing, number, p_equals

_WHY_UNRANKED = {
    "training_only": "trained on these patients",
    "suspected_only": "probably trained on these TCGA patients",
    "little_tested": "scored on under a third of the events",
    "no_interval": "without a confidence interval",
    "unlinked": "with no cohort in common with the ranked ones",
}
_WHY_NOT_JUDGED = {
    "training_only": "it was trained on these patients",
    "suspected_only": "it was probably trained on these patients: its trained_on is not stated, "
    "and most recent signatures were made on their cancer's TCGA patients",
    "no_interval": "none of its C-indexes has a confidence interval",
}
_RULED_OUT = f"every other is ruled out at one-sided p < {ALPHA}"
NO_COHORT = "No cohort could be analysed."


def answer_text(sweep: Sweep) -> str:
    """Give every pool's paragraph under its title, the largest pool first."""
    paragraphs = [f"{pool.title}. {Verdict(sweep, pool).paragraph}" for pool in sweep.pools]
    return "\n\n".join(paragraphs) or NO_COHORT


def with_names(sweep: Sweep, text: str, *, keep_ids: bool = False) -> str:
    """Name signatures as the figures do. With ``keep_ids``, each one's id follows it once."""
    seen: set[str] = set()

    def named(found: re.Match[str]) -> str:
        id_, name = found[0], sweep.names.get(found[0], found[0])
        if not keep_ids or name == id_ or id_ in seen:
            return name
        seen.add(id_)
        return f"{name} [{id_}]"

    # An id of letters alone may be a word of the prose.
    return re.sub(r"[a-z]\w*[\d_]\w*", named, text)


class Verdict:
    """One pool's answer. Every claim in it is about the pooled C-index, or added value."""

    def __init__(self, sweep: Sweep, pool: Pool) -> None:
        self.sweep, self.pool, self.board = sweep, pool, sweep.board(pool)
        self.cancer = (pool.cancer or "").replace("_", " ")
        self.pooled = [row for row in self.board if row.cohorts]
        ranked = (row for row in self.board if row.rank > 0)
        self.ranked = sorted(ranked, key=lambda row: (row.rank, row.signature))
        self.could_be_best = [row for row in self.ranked if row.p_best >= ALPHA]
        made_for_it = {s.id for s in sweep.as_recorded if are_related(s.cancer, pool.cancer)}
        self._contestants = [row for row in self.board if row.role == CONTESTANT]
        self._own = [row for row in self._contestants if row.signature in made_for_it]
        self._events = max((row.events for row in self.ranked or self.pooled), default=FEW_EVENTS)
        codes = {code for row in self._own for code in codes_in(row.reason_code)}
        self._own_are_kept_out = (
            self.cancer
            and codes & {"training_only", "suspected_only"}
            and not any(row.rank > 0 for row in self._own)
        )

    @property
    def paragraph(self) -> str:
        """The whole answer."""
        return " ".join(self._sentences())

    @property
    def headline(self) -> str:
        """Its first sentence."""
        return next(self._sentences())

    @property
    def is_winner_named(self) -> bool:
        """Whether one signature is shown to be the best of several, in a contest that counts."""
        is_alone = len(self.could_be_best) == 1 < len(self.ranked)
        return is_alone and self._events >= FEW_EVENTS and not self._own_are_kept_out

    def _sentences(self) -> Iterator[str]:
        reference, settings = self.sweep.reference, self.sweep.settings
        if not self.board:
            yield self._no_estimate()
        elif not self.sweep.has_todays_rules:
            yield from self._by_earlier_rules()
        elif not reference:
            yield from self._about_the_contest()
        elif any(row.signature == reference for row in self.pooled):
            yield from self._about_the_reference(reference)
        else:
            yield from self._why_not_judged(reference)
            yield from self._who_could_be_best()
            yield from self._who_is_missing(reference)
        if settings["subset"]:
            yield f"Patients were selected by {subset_words(self.sweep.record)}."
        if settings["strata"]:
            yield f"Patients were compared within levels of {listing(settings['strata'])}."
        if settings.get("treatment") and (subject := reference or self._subject()):
            yield from self._interaction(subject)
        if competing := self.sweep.with_competing_risks(self.pool.cohorts):
            yield f"With competing events in {listing(competing)}, C and HR are cause-specific."
            if len(competing) < len(self.pool.cohorts):
                yield "The other cohorts declare none, so pooled AUCs and RMSTs mix two meanings."

    def _interaction(self, subject: str) -> Iterator[str]:
        cells = self.sweep.record.rows("cells", metric="lrt_interaction", signature=subject)
        cells = cells[cells["cohort"].isin(self.pool.cohorts)].dropna(subset="p")
        tests = listing(f"{p_equals(cell.p)} in {cell.cohort}" for cell in cells.itertuples())
        name = self.sweep.settings["treatment"]
        yield f"The interaction of {subject} with {name} has {tests or 'no test'}."

    def _about_the_contest(self) -> Iterator[str]:
        yield from self._who_could_be_best()
        subject = self._subject()
        if subject:
            claims = Claims(self.sweep, self.pool, subject)
            yield from _as_sentences(subject, [claims.standing(), *_merits(claims)])
            if len(self.ranked) > 1:
                yield "Picking the leader flatters these estimates and uncorrected p-values."
            yield from self._who_passes(claims)
            yield from claims.unevenness()
            yield from self._the_others(subject)
        yield from self._who_is_missing(subject)

    def _subject(self) -> str | None:
        """Choose the leader, or else a lone signature; never the luckiest of the unranked."""
        if self.ranked:
            return self.ranked[0].signature
        rows = [row for row in self.pooled if row.role != YARDSTICK] or self.pooled
        if self.sweep.count_contestants(self.pool):
            rows = [row for row in self.pooled if row.role == CONTESTANT]
        return rows[0].signature if len(rows) == 1 else None

    def _about_the_reference(self, reference: str) -> Iterator[str]:
        claims = Claims(self.sweep, self.pool, reference)
        topics = [self._in_the_contest(claims), claims.standing(), claims.against_rivals()]
        found = [list(topic) for topic in (*topics, *_merits(claims))]
        against = [[claim for claim in topic if claim.is_against] for topic in found]
        others = [[claim for claim in topic if not claim.is_against] for topic in found]
        yield from _as_sentences(reference, [*against, *others])
        yield from claims.unevenness()
        yield from self._no_winner()
        yield from self._who_is_missing(reference)

    def _in_the_contest(self, claims: Claims) -> Iterator[Claim]:
        row, others = claims.row, len(self.could_be_best) - 1
        if row.events < FEW_EVENTS:
            yield Claim(
                f"was tested on {count(row.events, 'event')}, too few to say anything firm", True
            )
        elif row.p_best < ALPHA:
            yield Claim(f"is ruled out as the best (one-sided {p_equals(row.p_best)})", True)
        elif row.p_best >= ALPHA and self.is_winner_named:
            yield Claim(f"is the best ranked signature in these cohorts: {_RULED_OUT}")
        elif row.p_best >= ALPHA and others:
            whom = count(others, "other")
            yield Claim(
                f"could be the best of those ranked, but the data can't separate it from {whom}"
            )

    def _why_not_judged(self, reference: str) -> Iterator[str]:
        codes = [row.reason_code for row in self.board if row.signature == reference]
        found = [_WHY_NOT_JUDGED.get(code) for own in codes for code in codes_in(own)]
        why = next(filter(None, found), "it has no C-index (cells.csv says why)")
        yield f"{reference} can't be judged here, as {why}."
        cells = self.sweep.record.rows("cells", signature=reference, metric="c_index")
        cells = cells[cells["cohort"].isin(self.pool.cohorts)].dropna(subset="ci_low")
        for cell in cells.nlargest(1, "n").itertuples():
            yield f"It has {c_index_of(cell)} in {cell.cohort}, which is no validation."

    def _no_winner(self) -> Iterator[str]:
        """Say so if training, known or suspected, leaves none of this cancer's own ranked."""
        if self._own_are_kept_out:
            why = listing(_why_unranked(self._own))
            yield f"No winner is named, as no signature made for {self.cancer} is ranked ({why})."

    def _who_could_be_best(self) -> Iterator[str]:
        if self._events < FEW_EVENTS:
            yield f"The events are too few to say anything firm: there are only {self._events}."
        yield from self._no_winner()
        ranked, left = len(self.ranked), [row.signature for row in self.could_be_best]
        out = ranked - len(left)
        if not ranked:
            other = "other " if self._own_are_kept_out else ""
            why = listing(self._unranked(None))
            yield f"No {other}signature can be ranked{why and f' ({why})'}."
        elif ranked == 1:
            yield f"Only {left[0]} can be ranked, so there is no contest."
        elif self.is_winner_named:
            yield (
                f"{left[0]} is the best of {ranked:,} ranked signatures in these cohorts: "
                f"{_RULED_OUT}."
            )
        elif not out:
            yield (
                f"The data can't separate the {ranked:,} ranked signatures: none is ruled out as "
                "the best, though they need not be equal."
            )
        else:
            yield (
                f"Of {ranked:,} ranked signatures, {out:,} {'is' if out == 1 else 'are'} ruled out "
                f"and {len(left):,} could be the best ({listing(left, NAMED)})."
            )

    def _who_passes(self, claims: Claims) -> Iterator[str]:
        """Where signatures ran on different cohorts, first place need not win every other view."""
        for rival in self._ahead_of(claims.signature, CONTESTANT)[:1]:
            name = rival.signature if rival.rank > 0 else f"the unranked {rival.signature}"
            lead = interval(-rival.behind_leader, -rival.behind_high, -rival.behind_low, 3)
            yield f"On shared patients, {name} leads it by {lead}."
        if claims.row.rank_full_coverage > 1:
            whole = (row for row in self.ranked if row.rank_full_coverage > 0)
            best = min(whole, key=lambda row: row.rank_full_coverage)
            value = number(best.fair_full_coverage, 3)
            yield f"Where no gene is missing, {best.signature} ranks first, by its {value}."

    def _ahead_of(self, signature: str | None, role: str) -> list[Row]:
        rivals = [row for row in self.pooled if row.leader == signature and row.role == role]
        ahead = [row for row in rivals if round(row.behind_leader, 3) < 0]
        return sorted(ahead, key=lambda row: row.behind_leader)

    def _the_others(self, leader: str) -> Iterator[str]:
        """Say how the rest of those that could be the best fare in the leader's tests."""
        others = [row for row in self.could_be_best if row.signature != leader]
        if len(others) == 1:
            claims = Claims(self.sweep, self.pool, others[0].signature)
            added = claims.added_value(with_figures=False)
            yield from _as_sentences(claims.signature, [claims.against_benchmarks(), added])
        elif tallies := self._tallies(others):
            yield f"Of the {len(others):,} other contenders, {listing(tallies)}."

    def _tallies(self, others: list[Row]) -> list[str]:
        ids, wrong_way = {row.signature for row in others}, below_chance(self.board)
        wins = defaultdict[str, list[bool]](list)
        wins["random genes"] = [row.p_random < ALPHA for row in others if not isnan(row.p_random)]
        for test in sorted(self.sweep.yardsticks(self.pool), key=lambda test: test.yardstick):
            if test.signature in ids and test.yardstick not in wrong_way:
                is_win = test.p_adjusted < ALPHA and test.difference > 0
                wins[yardstick_name(test.yardstick)].append(is_win)
        tallies = [_tally(won, len(ids), "beat", whom) for whom, won in wins.items() if any(won)]
        adjusted = [row for row in self.sweep.board(self.pool, "hr_adjusted") if not isnan(row.p)]
        if adds := [adds_value(row) for row in adjusted if row.signature in ids]:
            tallies.append(_tally(adds, len(ids), "add", "value"))
        if unbeaten := [whom for whom, won in wins.items() if won and not any(won)]:
            tallies.append(f"none is shown to beat {listing(unbeaten, 20, 'or')}")
        return tallies

    def _who_is_missing(self, subject: str | None) -> Iterator[str]:
        """Account for the signatures that have no rank."""
        has_rival = any(row.signature != subject for row in self._own)
        if self.cancer and not has_rival and not self._own_are_kept_out:
            yield f"No rival made for {self.cancer} took part."
        if self.ranked and (groups := self._unranked(subject)):
            yield f"Not ranked: {listing(groups)}."

    def _unranked(self, subject: str | None) -> list[str]:
        """Count the gene signatures without a rank, by the reason."""
        told = {row.signature for row in self._own if self._own_are_kept_out}
        groups = _why_unranked([row for row in self._contestants if row.signature not in told])
        if unscored := self.sweep.count_contestants(self.pool) - len(self._contestants):
            groups.append(f"{unscored:,} without a C-index")
        if foreign := sum(row.role == OTHER_CANCER for row in self.pooled):
            ahead = len(self._ahead_of(subject, OTHER_CANCER))
            aside = f" ({ahead:,} of them ahead of {subject})" if ahead else ""
            groups.append(f"{foreign:,} made for another cancer{aside}")
        return groups

    def _no_estimate(self) -> str:
        cells = self.sweep.cells("c_index")
        reasons = cells["reason"][cells["cohort"].isin(self.pool.cohorts)]
        reason, times = Counter(reasons).most_common(1)[0]
        lead = ":" if times == len(reasons) else ". The commonest reason:"
        return f"No signature has a C-index here{lead} {reason}."

    def _by_earlier_rules(self) -> Iterator[str]:
        """A stored result keeps its numbers, and they don't bear today's verdict."""
        shown = [*(row.signature for row in self.ranked[:1]), self.sweep.reference]
        for id_ in (row.signature for row in self.pooled if row.signature in shown):
            yield from _as_sentences(id_, [Claims(self.sweep, self.pool, id_).standing()])
        yield (
            "An earlier release made this result, by rules that ranked clinical variables too and "
            "ruled nobody out as the best. Repeat the run for today's verdict."
        )


def _why_unranked(contestants: list[Row]) -> list[str]:
    """Count those without a rank by their reason, the commonest first."""
    found = Counter(
        next(_WHY_UNRANKED[code] for code in codes_in(row.reason_code) if code in _WHY_UNRANKED)
        for row in contestants
        if isnan(row.rank)
    )
    return [f"{n:,} {words}" for words, n in found.most_common()]


def _merits(claims: Claims) -> list[Iterable[Claim]]:
    """List the claims beyond its rank, by topic."""
    return [
        claims.against_benchmarks(),
        claims.added_value(),
        [*claims.not_compared(), *claims.in_a_new_cohort()],
        claims.caveats(),
    ]


def _as_sentences(signature: str, topics: Iterable[Iterable[Claim]]) -> Iterator[str]:
    """Make one sentence of each topic: what is for it, but what is against."""
    for position, topic in enumerate(filter(None, map(list, topics))):
        sides = (
            ", and ".join(claim.predicate for claim in topic if claim.is_against == side)
            for side in (False, True)
        )
        yield f"{'It' if position else signature} {', but '.join(filter(None, sides))}."


def _tally(wins: list[bool], among: int, verb: str, whom: str) -> str:
    """Write ``3 beat grade``, or ``3 of 12 tested beat grade`` where not all were tested."""
    subject = f"{sum(wins):,}" if any(wins) else "none"
    if len(wins) < among:
        subject += f" of {len(wins):,} tested"
    if not any(wins):
        return f"{subject} is shown to {verb} {whom}"
    return f"{subject} {verb if sum(wins) > 1 else verb + 's'} {whom}"
