"""Load a cohort from its files, or from the cache while they are unchanged.

A YAML file has one folder there, with its latest version: a ``.npy`` file for each matrix, and one
file of JSON lines for the rest: the cohort, and then the rows of each assay. Each appears by an
atomic rename, so runs need no lock. The JSON file is named by its own hash and lists those of the
matrices, so a damaged file is never used.
"""

from __future__ import annotations

import json
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import fields
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from harness.catalog.cohort import CohortSpec
from harness.catalog.registry import installed
from harness.data.assembly.expected import verified
from harness.data.assembly.files import named_paths, plan_of, read_parts
from harness.data.assembly.steps import assemble
from harness.data.clinical.endpoints import Endpoint
from harness.data.clinical.joining import clinical_frame
from harness.data.cohort import Cohort
from harness.data.downloads.addresses import days_old
from harness.data.downloads.reference import fetch_command, reference_table
from harness.data.expression.assays import in_memory
from harness.data.expression.matrix import Expression, GeneIndex
from harness.data.fingerprints import FileDigests, digest_of, fingerprint_of
from harness.data.genes.symbols import TABLE_FILE
from harness.data.portals.local import local_spec
from harness.errors import InputError
from harness.files import PARTIAL, cache_folder, replacing

UNUSED_DAYS = 30
_FOLDER_NAME = re.compile(r".*-[0-9a-f]{16}")
_PLAIN_FIELDS = ("samples", "patients", "dropped", "cpg_genes")
_NOT_STORED = {"file", "cancer", "subtype", "subtypes", "expect"}
"""Keys that play no part until a cohort is loaded."""
_MATRICES = {
    "expression": "expression",
    "normals": "expression",
    "methylation": "methylation",
    "normal_methylation": "methylation",
}
"""A cohort's matrices, each with the one whose rows it has: itself or the one before."""


def load_cohort(spec: CohortSpec) -> Cohort:
    """Return the cohort that a YAML file describes. Threads and processes may call it at once."""
    return verified(load_unverified(spec))


def load_unverified(spec: CohortSpec) -> Cohort:
    """Load a cohort without comparing it with its ``expect``."""
    local = local_spec(spec)
    if not local:
        raise InputError(
            "its files have not been downloaded",
            file=spec.file or spec.id,
            fix=f"run: {fetch_command(spec.id, key='cohorts')}",
        )
    stored = _CohortCache(spec)

    def identity(further: list[list[Path]]) -> tuple[str, str]:
        """Return the cache's key and the cohort's fingerprint, as the files are now."""
        groups = [[path for path in named_paths(local) if not path.is_dir()], *further]
        digests = [digest_of(list(map(stored.digests.of, files))) for files in groups]
        hgnc = [stored.digests.of(path) for path in (TABLE_FILE, reference_table("hgnc")) if path]
        settings = local.model_dump(mode="json", exclude=_NOT_STORED)
        key = digest_of([settings, digests, hgnc, _program()])
        return key, fingerprint_of(spec, digests)

    # Most cohorts depend on the files that they name alone. Asking the readers which others they
    # would open takes longer than all the rest of a load from the cache.
    if cohort := stored.read(*identity([])):
        return cohort
    plan = plan_of(local)
    key, fingerprint = identity(plan.further_files())
    if cohort := stored.read(key, fingerprint):
        return cohort
    parts = read_parts(plan, spec)
    if identity(plan.further_files()) != (key, fingerprint):
        raise InputError(
            "its files changed while they were being read",
            file=spec.file or spec.id,
            fix="run again once they are written",
        )
    try:
        stored.tidy(key)
        cohort = assemble(spec, parts, fingerprint, partial(stored.store, key))
        with suppress(InputError):  # a run that met newer files has tidied the matrices away
            stored.write(key, cohort)
    except OSError:  # a full or read-only cache only costs time
        cohort = assemble(spec, parts, fingerprint, in_memory)
    return cohort


@cache
def _program() -> str:
    """Hash the code that decides an entry's content: ours, and others' readers."""
    here = Path(__file__).parent
    sources = [*sorted(here.rglob("*.py")), here.parent / "decoding.py"]
    code = [path.read_text("utf-8") for path in sources]
    others = [
        (name, point.value, point.dist.version if point.dist else None)
        for name, point in sorted(installed("reader").items())
        if not point.module.startswith("harness.")
    ]
    return digest_of([code, others])


class _CohortCache:
    """The folder of one YAML file's cohort. A ``key`` stands for all that a cohort is made from."""

    def __init__(self, spec: CohortSpec) -> None:
        self._spec = spec
        paths = [str(spec.locate(file.path)) for file in spec.expression if file.path]
        place = digest_of(os.path.realpath(spec.file) if spec.file else [spec.id, paths])
        name = re.sub(r"[^A-Za-z0-9_]", "_", spec.id)[:40]
        self._folder = cache_folder() / "cohorts" / f"{name}-{place[:16]}"
        self._remembered = {}
        with suppress(OSError, ValueError, TypeError):
            self._remembered = dict(json.loads((self._folder / "digests.json").read_bytes()))
        self.digests = FileDigests(self._remembered)
        self._stored: dict[str, np.ndarray] = {}

    def read(self, key: str, fingerprint: str) -> Cohort | None:
        """Return the cohort that was made from ``key``, if it is there and whole."""
        for path in self._folder.glob(f"{key}-*.json"):
            with suppress(OSError, InputError, ValueError):
                text = path.read_bytes()
                if path.name != _json_name(key, text):
                    continue
                first, *rows = text.split(b"\n")
                described = json.loads(first)
                files = described["files"]
                if files == {name: self.digests.of(self._folder / name) for name in files}:
                    self._remember()
                    arrays = {name: self._mapped(name) for name in files}
                    return _cohort(described, iter(rows), arrays, self._spec, fingerprint)
        return None

    def store(
        self, key: str, blocks: Iterable[np.ndarray], shape: tuple[int, ...], dtype: str = "<f8"
    ) -> np.ndarray:
        """Write a matrix a block at a time, so that it is never in memory, and map it."""
        name = f"{key}-{len(self._stored)}.npy"
        header = {"descr": dtype, "fortran_order": False, "shape": shape}
        with replacing(self._folder / name) as partial, partial.open("wb") as file:
            np.lib.format.write_array_header_1_0(file, header)
            for block in blocks:
                file.write(np.ascontiguousarray(block, dtype=dtype).data)
        self._stored[name] = self._mapped(name)
        return self._stored[name]

    def write(self, key: str, cohort: Cohort) -> None:
        """Complete a cohort's entry, with the matrices that `store` has not written."""

        def file_of(array: np.ndarray) -> str:
            if not any(stored is array for stored in self._stored.values()):
                array = self.store(key, [array], array.shape, array.dtype.str)
            return next(name for name, stored in self._stored.items() if stored is array)

        described = _described(cohort, file_of)
        described["files"] = {name: self.digests.of(self._folder / name) for name in self._stored}
        lines = [described, *map(_packed, filter(None, [cohort.expression, cohort.methylation]))]
        text = "\n".join(json.dumps(line, separators=(",", ":")) for line in lines).encode()
        with replacing(self._folder / _json_name(key, text)) as partial:
            partial.write_bytes(text)
        self._remember()

    def tidy(self, key: str) -> None:
        """Delete older versions, what killed runs left, and the folders that nobody uses."""
        self._remember()
        for path in self._folder.glob("*"):
            with suppress(OSError):
                is_being_written = path.name.startswith(PARTIAL) and days_old(path) < 1 / 24
                if not is_being_written and not path.name.startswith((key, "digests")):
                    path.unlink()
        for folder in self._folder.parent.glob("*"):
            with suppress(OSError):
                if _FOLDER_NAME.fullmatch(folder.name) and days_old(folder) > UNUSED_DAYS:
                    shutil.rmtree(folder)

    def _mapped(self, name: str) -> np.ndarray:
        return np.asarray(np.load(self._folder / name, mmap_mode="r"))

    def _remember(self) -> None:
        """Mark the folder as in use, and save the files' hashes."""
        with suppress(OSError):
            os.utime(self._folder)
            if self.digests.settled != self._remembered:
                with replacing(self._folder / "digests.json") as partial:
                    partial.write_text(json.dumps(self.digests.settled), encoding="utf-8")


def _json_name(key: str, text: bytes) -> str:
    return f"{key}-{xxhash.xxh3_128_hexdigest(text)}.json"


def _described(cohort: Cohort, file_of: Callable[[np.ndarray], str]) -> dict[str, Any]:
    """Return a cohort as plain data, with a file's name in place of each matrix."""
    described = {name: getattr(cohort, name) for name in _PLAIN_FIELDS}
    described["clinical"] = [
        [name, values.dtype == float, values.tolist()] for name, values in cohort.clinical.items()
    ]
    described["endpoints"] = {
        name: [
            end.dropped,
            *(own.tolist() for own in (end.time, end.event, end.known, end.competing)),
        ]
        for name, end in cohort.endpoints.items()
    }
    for name in _MATRICES:
        if matrix := getattr(cohort, name):
            filled = None if matrix.filled is None else file_of(matrix.filled)
            described[name] = [matrix.samples, matrix.patients, file_of(matrix.values), filled]
    return described


def _cohort(
    described: dict[str, Any],
    packed: Iterator[bytes],
    arrays: dict[str, np.ndarray],
    spec: CohortSpec,
    fingerprint: str,
) -> Cohort:
    """Reverse `_described`."""
    matrices: dict[str, Any] = dict.fromkeys(_MATRICES)
    for name, rows_from in _MATRICES.items():
        if name in described:
            if name == rows_from:
                hgnc = reference_table("hgnc")
                rows = _unpacked(next(packed), hgnc and hgnc.stat().st_mtime_ns)
            samples, patients, values, filled = described[name]
            matrices[name] = Expression(
                tuple(samples), tuple(patients), arrays[values], *rows, arrays.get(filled)
            )
    columns = {
        name: np.array(values, dtype=float) if is_numeric else values
        for name, is_numeric, values in described["clinical"]
    }
    return Cohort(
        spec=spec,
        samples=tuple(described["samples"]),
        patients=tuple(described["patients"]),
        clinical=clinical_frame(columns, described["samples"]),
        endpoints={
            name: Endpoint(np.array(time), np.array(event), np.array(known), lost, np.array(rival))
            for name, (lost, time, event, known, rival) in described["endpoints"].items()
        },
        cpg_genes={cpg: tuple(genes) for cpg, genes in described["cpg_genes"].items()},
        dropped=described["dropped"],
        fingerprint=fingerprint,
        **matrices,
    )


def _packed(matrix: Expression) -> dict[str, Any]:
    """Describe a matrix's rows, with only the names and labels that differ from the gene."""
    index = matrix.index
    packed = {field.name: getattr(index, field.name) for field in fields(index) if field.init}
    for key in ("names", "labels"):
        rows = [row for row, name in enumerate(packed[key]) if name != index.genes[row]]
        packed[key] = [rows, [packed[key][row] for row in rows]]
    return packed | {"tiers": bytes(index.tiers).hex(), "sizes": np.bincount(matrix.assay).tolist()}


@lru_cache(16)
def _unpacked(text: bytes, hgnc_modified: int | None) -> tuple[np.ndarray, GeneIndex]:
    """Reverse `_packed`: return each row's assay, and the index.

    Cohorts with the same rows share an index and its matches, until HGNC's own file changes.
    """
    packed = json.loads(text)
    for key in ("names", "labels"):
        names = list(packed["genes"])
        for row, name in zip(*packed[key], strict=True):
            names[row] = name
        packed[key] = tuple(names)
    packed |= {"genes": tuple(packed["genes"]), "tiers": bytes.fromhex(packed["tiers"])}
    sizes = np.array(packed.pop("sizes"), dtype=int)
    return np.repeat(np.arange(len(sizes)), sizes), GeneIndex(**packed)
