"""What one pool's tables say for and against one signature."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from math import isnan
from typing import Any, NamedTuple

from harness.commands.run.report.view import Row, Sweep
from harness.evaluation.pools import Pool
from harness.evaluation.roles import CONTESTANT, PROLIFERATION, YARDSTICK
from harness.reasons import codes_in
from harness.wording import ALPHA, between, count, interval, listing, number, ordinal, p_equals

NAMED = 3
"""A sentence names this many signatures, and counts the rest."""
BEATS, LOSES, NOT_SHOWN = "beats", "does worse than", "is not shown to beat"
_WHY_NO_RANK = {
    "other_cancer": "it was made for another cancer",
    "yardstick": "it is clinical",
    "little_tested": "it was scored on under a third of the events",
    "unlinked": "it shares no cohort with the ranked signatures",
}


class Claim(NamedTuple):
    """A sentence without its subject, which is the signature."""

    predicate: str
    is_against: bool = False


def yardstick_name(id_: str) -> str:
    """Call the proliferation signature by what it measures."""
    return "proliferation" if id_ == PROLIFERATION else id_


def adds_value(adjusted: Row) -> bool:
    """Apply the rule to a pooled row of ``hr_adjusted``."""
    return adjusted.estimate > 1 and adjusted.p < ALPHA


def c_index_of(row: Any) -> str:
    """Word a cell's C-index, or a pooled one, with its interval and its patients."""
    limits = "" if isnan(row.ci_low) else f" (95% CI {between(row.ci_low, row.ci_high, 3)})"
    patients = f"{count(row.n, 'patient')} ({count(row.events, 'event')})"
    return f"a C-index of {number(row.estimate, 3)}{limits} on {patients}"


def below_chance(board: list[Row]) -> set[str]:
    """Name the scores that point the wrong way, and that it means little to beat."""
    return {row.signature for row in board if row.estimate < 0.5}


def is_ruled_out_within_reach(row: Row) -> bool:
    """Ruling out is one-sided, so that a rank's interval may still reach the first place."""
    return row.p_best < ALPHA and row.rank_low == 1


class Claims:
    """Each method gives the claims on one topic, about a signature that has a pooled C-index."""

    def __init__(self, sweep: Sweep, pool: Pool, signature: str) -> None:
        self.sweep, self.pool, self.signature = sweep, pool, signature
        self.board = sweep.board(pool)
        self.row: Any = self._own_row("c_index")
        self.yardsticks = [test for test in sweep.yardsticks(pool) if test.signature == signature]

    def _own_row(self, metric: str) -> Row | None:
        board = self.sweep.board(self.pool, metric)
        return next((row for row in board if row.signature == self.signature and row.cohorts), None)

    def standing(self) -> Iterator[Claim]:
        """Give its C-index, and its rank with the value that the rank follows."""
        row, ranks = self.row, [each.rank for each in self.board if each.rank > 0]
        where = count(len(self.pool.cohorts), "cohort")
        if row.cohorts < len(self.pool.cohorts):
            where = f"{row.cohorts} of {where}"
        said = f"has {c_index_of(row)} in {where}"
        if isnan(row.rank):
            why = [_WHY_NO_RANK[code] for code in codes_in(row.reason_code) if code in _WHY_NO_RANK]
            said += f", and no rank, as {listing(why)}"
        elif len(ranks) > 1:
            joint = "joint " if ranks.count(row.rank) > 1 else ""
            said += f", and ranks {joint}{ordinal(int(row.rank))} of {len(ranks):,}"
            if not isnan(row.rank_low):
                sides = "two-sided " if any(map(is_ruled_out_within_reach, self.board)) else ""
                said += f" ({sides}95% interval {between(row.rank_low, row.rank_high, 0)})"
            if number(row.fair_estimate, 3) != number(row.estimate, 3):
                said += f" by its {number(row.fair_estimate, 3)} in the average cohort"
        yield Claim(said)

    def against_rivals(self) -> Iterator[Claim]:
        """Say whom the reference beats, and who beats it."""
        rivals = self._rivals()
        differ = _strongest_first([row for row in rivals if row.p_leader < ALPHA])
        if better := [row for row in differ if row.behind_leader < 0]:
            yield Claim(f"{LOSES} {_some(better, rivals)}", True)
        if worse := [row for row in differ if row.behind_leader > 0]:
            yield Claim(f"{BEATS} {_some(worse[::-1], rivals)}")
        if rivals and not differ:
            whom = f"any of its {len(rivals):,} rivals"
            if len(rivals) == 1:
                whom = _some(rivals, rivals)
            yield Claim(f"is not shown to differ from {whom} after Holm's correction", True)

    def _rivals(self) -> list[Row]:
        """List the contestants that were tested against it."""
        # Proliferation is tested twice, and gets one verdict: that as a yardstick.
        settled = {test.yardstick for test in self.yardsticks if test.p_adjusted < ALPHA}
        return [
            row
            for row in self.board
            if row.leader == self.signature and row.role == CONTESTANT and row.cohorts_compared > 0
            if row.signature not in settled or row.p_leader < ALPHA
        ]

    def against_benchmarks(self) -> Iterator[Claim]:
        """Say whether it beats chance, random genes, each clinical yardstick and proliferation."""
        row, objects = self.row, defaultdict[str, list[str]](list)
        if row.ci_high < 0.5:
            objects[LOSES].append("chance (the score points the wrong way)")
        elif row.ci_low <= 0.5:
            objects[NOT_SHOWN].append("chance")
        if self._has_random_test():
            aside = ", ".join(
                filter(None, [p_equals(row.p_random), self._cohorts(row.cohorts_random)])
            )
            verb = BEATS if row.p_random < ALPHA else NOT_SHOWN
            objects[verb].append(f"random genes ({aside})")
        for test in self.yardsticks:
            verb, words = self._against_yardstick(test)
            objects[verb].append(words)
        for verb in (BEATS, LOSES, NOT_SHOWN):
            if objects[verb]:
                whom = listing(objects[verb], 20, "or" if verb == NOT_SHOWN else "and")
                yield Claim(f"{verb} {whom}", verb != BEATS)

    def _against_yardstick(self, test: Row) -> tuple[str, str]:
        verb, remarks = NOT_SHOWN, [self._cohorts(test.cohorts)]
        if test.p_adjusted < ALPHA:
            verb = BEATS if test.difference > 0 else LOSES
            remarks.insert(0, f"by {number(abs(test.difference), 3)}")
        elif test.p < ALPHA:  # its interval in yardsticks.csv seems to say otherwise
            size = number(test.difference, 3, signed=True)
            remarks.insert(0, f"{size}, corrected {p_equals(test.p_adjusted)}")
        if verb == BEATS and test.yardstick in below_chance(self.board):
            remarks.append("itself under 0.5")
        name, aside = yardstick_name(test.yardstick), ", ".join(filter(None, remarks))
        return verb, f"{name} ({aside})" if aside else name

    def _cohorts(self, behind_claim: int) -> str:
        """Count a claim's cohorts only where they are not those of the C-index."""
        return "" if behind_claim == self.row.cohorts else count(behind_claim, "cohort")

    def _in_some(self, cohorts: int) -> str:
        return f" in {self._cohorts(cohorts)}" if self._cohorts(cohorts) else ""

    def _has_random_test(self) -> bool:
        """With too few sets, no p could reach the level."""
        least_p = 1 / (1 + self.sweep.settings["random_sets"])
        return least_p < ALPHA and not isnan(self.row.p_random)

    def not_compared(self) -> Iterator[Claim]:
        """Name the tests that the run could not make, or was not asked for."""
        met, has_genes = {test.yardstick for test in self.yardsticks}, self.row.role != YARDSTICK
        random = "random genes" if isnan(self.row.p_random) else "enough sets of random genes"
        lacking = {
            random: has_genes and not self._has_random_test(),
            "a clinical yardstick": has_genes and not met - {PROLIFERATION},
            "proliferation": PROLIFERATION not in {*met, self.signature},
        }
        if names := [name for name, lacks in lacking.items() if lacks]:
            yield Claim(f"was not compared with {listing(names, word='or')}")

    def added_value(self, *, with_figures: bool = True) -> Iterator[Claim]:
        """Say whether it adds to the variables of ``adjust``, and how much."""
        ratio, gain = self._own_row("hr_adjusted"), self._own_row("c_added")
        if ratio is None:
            if with_figures:
                yield Claim(f"was not tested for added value, as {self._why_not_adjusted()}")
            return
        variables, are_clinical = self.sweep.adjusted_for(ratio.pooled_cohorts.split("; "))
        if adds_value(ratio):
            whom = f"the clinical variables ({variables})" if are_clinical else variables
            said = f"adds to {whom}"
        elif ratio.p < ALPHA:
            said = f"points the wrong way once adjusted for {variables}"
        else:
            said = f"is not shown to add to {variables}"
        if with_figures:
            limits = f"{between(ratio.ci_low, ratio.ci_high)}, {p_equals(ratio.p)}"
            if ratio.n != self.row.n:
                limits += f"; {count(ratio.n, 'patient')}{self._in_some(ratio.cohorts)}"
            if not isnan(ratio.pi_low):
                limits += f"; in a new cohort {between(ratio.pi_low, ratio.pi_high)}"
            said += f": adjusted HR per SD {number(ratio.estimate)} ({limits})"
            # Below an HR of 1, the gain is that of the score's opposite.
            if gain is not None and ratio.estimate > 1:
                size = interval(gain.estimate, gain.ci_low, gain.ci_high, 3)
                if adds_value(ratio) and gain.ci_low <= 0:
                    said += f", though its gain in C, {size}, may be nil"
                else:
                    said += f", gain in C {size}"
        yield Claim(said, not adds_value(ratio))

    def _why_not_adjusted(self) -> str:
        if not self.sweep.settings["adjust"]:
            return "this run adjusts for nothing"
        if not self.sweep.adjusted_for(self.row.pooled_cohorts.split("; "))[0]:
            return "its cohorts lack the clinical variables or the events for that"
        return "no adjusted hazard ratio could be pooled"

    def in_a_new_cohort(self) -> Iterator[Claim]:
        """Say how far its C-index holds beyond these cohorts."""
        row = self.row
        if isnan(row.pi_low):
            yield Claim("was tested in too few cohorts to predict a new one")
            return
        limits = f"95% prediction interval {between(row.pi_low, row.pi_high, 3)}"
        if row.pi_low <= 0.5:
            yield Claim(f"may fail in a new cohort ({limits})", True)
        else:
            yield Claim(f"should beat chance in a new cohort ({limits})")

    def caveats(self) -> Iterator[Claim]:
        """Say whether it may have seen these patients, and whether genes were missing."""
        row = self.row
        if row.cohorts_partial:
            yield Claim(f"lacked some genes{self._in_some(row.cohorts_partial)}", True)
        if row.cohorts_unknown:
            yield Claim(
                f"may have been trained on these patients{self._in_some(row.cohorts_unknown)}", True
            )
        elif row.role != YARDSTICK:
            yield Claim("is independent of these patients by its stated sources")

    def unevenness(self) -> Iterator[str]:
        """Say, as a whole sentence, where a significant difference is one on average only."""
        rivals = [row for row in self._rivals() if row.p_leader < ALPHA and row.p_behind < ALPHA]
        claimed = [test for test in self.yardsticks if test.p_adjusted < ALPHA]
        claimed += map(_as_yardstick, _strongest_first(rivals))
        uneven = {
            test.yardstick: test
            for test in claimed
            if _agreeing(test) < test.cohorts or test.re_low <= 0 <= test.re_high
        }
        if not uneven:
            return
        worst = min(uneven.values(), key=lambda test: _agreeing(test) / test.cohorts)
        verb = "leads" if worst.difference > 0 else "trails"
        said = f"{self.signature} {verb} {yardstick_name(worst.yardstick)} in "
        said += f"{_agreeing(worst)} of {count(worst.cohorts, 'cohort')}"
        if not isnan(worst.re_low):
            limits = between(worst.re_low, worst.re_high, 3)
            said += f" (random-effects interval {limits}, I² {worst.i2:.0%})"
        yield f"Of its significant differences, {len(uneven):,} may not hold everywhere: {said}."


def _strongest_first(rivals: list[Row]) -> list[Row]:
    return sorted(rivals, key=lambda row: (row.behind_leader, row.signature))


def _as_yardstick(rival: Row) -> Row:
    """Give a rival's test in ``leaderboard.csv`` the names that ``yardsticks.csv`` has."""
    return Row(
        yardstick=rival.signature,
        difference=rival.behind_leader,
        cohorts=rival.cohorts_compared,
        cohorts_ahead=rival.cohorts_ahead,
        re_low=rival.behind_re_low,
        re_high=rival.behind_re_high,
        i2=rival.behind_i2,
    )


def _agreeing(test: Row) -> int:
    """Count the cohorts in which a difference has the sign of its mean."""
    return test.cohorts_ahead if test.difference > 0 else test.cohorts - test.cohorts_ahead


def _some(rows: list[Row], among: list[Row]) -> str:
    """Write ``5 of its 11 rivals (a, b, c and 2 more)``."""
    names = listing((row.signature for row in rows), NAMED)
    if suspected := sum(row.cohorts_suspected > 0 for row in rows):
        how_many = "all " if len(rows) > 1 else ""
        if suspected < len(rows):
            how_many = f"{suspected:,} of them "
        names += f", {how_many}probably trained on these patients"
    if len(among) == 1:
        return f"its one rival ({names})"
    return f"{len(rows):,} of its {len(among):,} rivals ({names})"
