"""Finish a cohort's matrices: one row for each gene, in the chosen samples, with gaps filled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from harness.data.clinical.sample_ids import Sample
from harness.data.expression.assays import Assay, Rows, Store, in_blocks, row_means
from harness.data.expression.matrix import CONSTANT, FILLED, TOO_SPARSE, Expression, GeneIndex
from harness.data.genes.symbols import AMBIGUOUS, TIERS
from harness.data.readers.row_genes import NO_GENE, RowGenes
from harness.errors import InputError

MAX_MISSING_SHARE = 0.2
_FLAWS = ("", CONSTANT, TOO_SPARSE)
_COUNTED_AS = ("", "genes that are constant", "genes with too many missing values")


def finish_matrices(
    assays: Sequence[Assay],
    genes: Sequence[RowGenes],
    samples: tuple[list[Sample], list[Sample]],
    columns: Sequence[Sequence[np.ndarray]],
    dropped: Counter[str],
    store: Store,
) -> tuple[Expression, Expression | None]:
    """Return the matrices of the tumours and of the normals, if there are any.

    ``columns`` has, for each assay, the tumours' columns and the normals'.
    """
    index, rows = _choose_rows(assays, genes, [tumours for tumours, _ in columns], dropped)
    if dropped[NO_GENE] == len(genes[0].names) and not index.genes:
        raise InputError("no row names a gene", file=assays[0].file, fix="check the probe table")
    assay_of_row = np.repeat(np.arange(len(rows)), [len(kept.positions) for kept in rows])

    def matrix(group: int) -> Expression:
        pairs = [(kept, own[group]) for kept, own in zip(rows, columns, strict=True)]
        filled = np.concatenate([_gaps(kept, own) for kept, own in pairs])
        count = int(np.bitwise_count(filled).sum())
        dropped[FILLED] += count
        blocks = chain.from_iterable(kept.finished(own) for kept, own in pairs)
        return Expression(
            samples=tuple(sample.id for sample in samples[group]),
            patients=tuple(sample.patient for sample in samples[group]),
            values=store(blocks, (len(index.genes), len(samples[group]))),
            assay=assay_of_row,
            index=index,
            filled=filled if count else None,
        )

    return matrix(0), matrix(1) if samples[1] else None


def _gaps(rows: Rows, columns: np.ndarray) -> np.ndarray:
    """Return a bit for each value that `Rows.finished` fills in. Column -1 has none."""
    values = rows.assay.matrix.values
    bits = np.zeros((len(rows.positions), (len(columns) + 7) // 8), dtype=np.uint8)
    if rows.assay.profile.has_gaps:
        for block in in_blocks(np.arange(len(bits)), values.shape[1]):
            missing = np.isnan(values[rows.positions[block]])[:, columns] & (columns >= 0)
            bits[block] = np.packbits(missing, axis=1)
    return bits


def _choose_rows(
    assays: Sequence[Assay],
    genes: Sequence[RowGenes],
    tumours: Sequence[np.ndarray],
    dropped: Counter[str],
) -> tuple[GeneIndex, list[Rows]]:
    """Choose one row for each name in the files, judged in the tumours' columns.

    Of a gene's names, the one at the best tier (then of highest mean) takes its current symbol.
    The others keep their own, so that a signature that spells one exactly still finds it.
    Rows are numbered through all the assays.
    """
    sizes = [len(assay.matrix.rows) for assay in assays]
    assay_of = np.repeat(np.arange(len(assays)), sizes)
    labels = [label for assay in assays for label in assay.matrix.rows]
    names = [name for own in genes for name in own.names]
    known = {name: m for own in genes for name, m in own.meanings.items() if m.symbol}
    means, merits, flaws = map(np.concatenate, zip(*map(_judge, assays, tumours), strict=True))
    last_key_first = (_tie_breaks(assays, labels), _ranks(labels), -merits, assay_of, flaws > 0)
    ranked = [row for row in np.lexsort(last_key_first).tolist() if names[row]]
    best = {names[row]: row for row in reversed(ranked)}
    tiers = {name: TIERS.index(meaning.how) for name, meaning in known.items()}
    renamed = [row for row in ranked if tiers.get(names[row]) and best[names[row]] == row]
    by_gene, levels = dict(best), means.round(10)
    renamed.sort(key=lambda row: (tiers[names[row]], flaws[row] > 0, assay_of[row], -levels[row]))
    for row in renamed:
        if (symbol := str(known[names[row]].symbol)) not in by_gene:
            by_gene[symbol] = by_gene.pop(names[row])

    flaw_of = flaws.tolist()
    unmeasured = {gene: AMBIGUOUS for own in genes for gene in own.doubtful - by_gene.keys()}
    for gene, row in by_gene.items():
        if flaw := flaw_of[row]:
            unmeasured[gene] = unmeasured[names[row]] = _FLAWS[flaw]
            dropped[_COUNTED_AS[flaw]] += 1
    kept = sorted(gene for gene, row in by_gene.items() if not flaw_of[row])
    kept = [kept[at] for at in np.argsort(assay_of[[by_gene[g] for g in kept]], kind="stable")]
    rows = [by_gene[gene] for gene in kept]
    position = {names[row]: at for at, row in enumerate(rows)}
    others = (row for row in ranked if best[names[row]] != row and names[row] in position)
    index = GeneIndex(
        genes=tuple(kept),
        names=tuple(position),
        labels=tuple(labels[row] for row in rows),
        tiers=bytes(tiers.get(name, 0) for name in position),
        unmeasured=dict(sorted(unmeasured.items())),
        other_labels="\n".join(f"{labels[row]}\t{position[names[row]]}" for row in others),
        repeats=_repeats(labels, rows),
    )
    for own in genes:
        dropped.update(own.dropped)
    dropped["rows of a gene that has a better row"] += len(ranked) - len(best)
    dropped["genes renamed to their current symbol"] += len(set(kept) - position.keys())
    chosen, starts = np.array(rows, dtype=int), np.cumsum([0, *sizes])
    own_rows = [chosen[assay_of[chosen] == number] for number in range(len(assays))]
    return index, [
        Rows(assay, own - start, means[own])
        for assay, own, start in zip(assays, own_rows, starts, strict=False)
    ]


def _repeats(labels: Sequence[str], kept: Sequence[int]) -> dict[str, list[int]]:
    seen: Counter[str] = Counter()
    earlier = []
    for label in labels:
        earlier.append(seen[label])
        seen[label] += 1
    return {labels[r]: [earlier[r], seen[labels[r]]] for r in kept if seen[labels[r]] > 1}


def _judge(assay: Assay, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each row's mean, its merit, and its flaw as a position in `_FLAWS`.

    The merit is the mean, since a bright probe is furthest above the noise. In centred values and
    in ratios the means lie within the spread of zero and say nothing of brightness. There the merit
    is the standard deviation, which no centring changes.
    """
    columns = columns[columns >= 0]
    may_be_centred = assay.profile.lowest < 0
    judged = []
    for block in assay.blocks(np.arange(len(assay.matrix.rows)), columns):
        varies = np.fmax.reduce(block, axis=1) > np.fmin.reduce(block, axis=1)
        flaw = np.where(varies | (len(columns) == 1), 0, 1)
        mean, gaps = block.mean(axis=1), np.zeros(len(block))
        if np.isnan(mean).any():
            missing = np.isnan(block)
            mean, gaps = np.nan_to_num(row_means(block, missing)), missing.sum(axis=1)
            flaw[gaps > MAX_MISSING_SHARE * len(columns) + 1e-9] = 2
        spread = np.zeros(len(block))
        if may_be_centred:
            squares = np.nansum((block - mean[:, None]) ** 2, axis=1)
            spread = np.sqrt(squares / np.maximum(len(columns) - gaps - 1, 1))
        judged.append((mean, spread, flaw))
    means, spreads, flaws = map(np.concatenate, zip(*judged, strict=True))
    # Rounded, so that neither the order of a sum nor the last digit of a z-score can decide.
    is_centred = np.abs(means).sum() < spreads.sum()
    return means, spreads.round(2) if is_centred else means.round(10), flaws


def _ranks(labels: Sequence[str]) -> np.ndarray:
    rank = {label: at for at, label in enumerate(sorted(labels))}
    return np.array([rank[label] for label in labels])


def _tie_breaks(assays: Sequence[Assay], labels: Sequence[str]) -> np.ndarray:
    """Give rows of one label a number that depends on their values alone, not on their order."""
    counts, breaks, start = Counter(labels), np.zeros(len(labels)), 0
    for assay in assays:
        by_sample = np.argsort(assay.matrix.columns)
        weights = np.sqrt(np.arange(len(by_sample)))
        for row, label in enumerate(assay.matrix.rows):
            if counts[label] > 1:
                breaks[start + row] = np.nansum(assay.matrix.values[row, by_sample] * weights)
        start += len(assay.matrix.rows)
    return breaks
