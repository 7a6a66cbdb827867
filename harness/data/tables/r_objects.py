"""Read R's .rds and .rda files. rdata parses them, and no R code is run.

rdata's own conversion is not used: it converts every object, so one fitted model beside the data
would stop it, and it loses dates and columns that share a name.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from harness.data.tables.files import check_size, failing_as, read_whole
from harness.decoding import decoded
from harness.errors import InputError, naming

MAX_R_BYTES = 4_000_000_000
MAX_SEQUENCE = 50_000_000
MAX_OBJECTS = 10_000
_LIST_DEPTH = 3
_SAVE_APART = "save the matrix and the clinical table by themselves with saveRDS()"
_TIME_UNITS = {"secs": "s", "mins": "min", "hours": "h", "weeks": "W"}
_BASIC_CLASSES = {"STR": "character", "VEC": "list", "CLO": "function", "ENV": "environment"}


@dataclass(frozen=True)
class RValue:
    """One object of an R file, whose parts are converted only when they are asked for."""

    node: Any

    @classmethod
    def of(cls, node: Any) -> RValue:
        """Follow a reference to an object that stands earlier in the file."""
        return cls(node.referenced_object or node)

    @property
    def type(self) -> str:
        """R's storage type, such as REAL, STR, VEC or S4."""
        return str(self.node.info.type.name)

    @property
    def attributes(self) -> dict[str, RValue]:
        """Its attributes, or an S4 object's slots. A slot that is NULL is left out."""
        return {name: value for name, value in _pairs(self.node.attributes) if value.type != "SYM"}

    def attribute(self, name: str) -> list[Any]:
        """The values of one attribute; none if it is absent."""
        found = self.attributes.get(name)
        return [] if found is None else list(found.values())

    @property
    def classes(self) -> list[str]:
        """As R's ``class()``, roughly."""
        is_matrix = len(self.attribute("dim")) == 2
        basic = "matrix" if is_matrix else _BASIC_CLASSES.get(self.type, "vector")
        return self.attribute("class") or [basic]

    def members(self) -> list[tuple[str, RValue]]:
        """The named parts of a list or an environment. A part without a name gets its number."""
        content = self.node.value
        if self.type == "ENV":
            buckets = [content.frame, *(content.hash_table.value or ())]
            return [pair for bucket in buckets for pair in _pairs(bucket)]
        if self.type != "VEC":
            return []
        names = self.attribute("names") or [""] * len(content)
        numbered = enumerate(zip(names, content, strict=True), 1)
        return [(name or str(number), RValue.of(part)) for number, (name, part) in numbered]

    def part(self, *names: str) -> RValue | None:
        """Follow slots and members by name, as ``object@slot$member`` does."""
        found = self.attributes.get(names[0]) or dict(self.members()).get(names[0])
        return found.part(*names[1:]) if found and names[1:] else found

    def values(self) -> np.ndarray:
        """A plain vector's values, with NaN or None for NA. Other objects have none."""
        if self.type == "STR":
            texts = (part.value for part in self.node.value)
            return np.array([None if text is None else decoded(text) for text in texts], object)
        if self.type not in ("REAL", "INT", "LGL"):
            return np.empty(0)
        if "integer64" in self.attribute("class"):  # bit64 keeps integers in the bits of doubles
            whole = np.asarray(self.node.value, float).view(np.int64)
            return np.where(whole == np.iinfo(np.int64).min, np.nan, whole)
        numbers = np.ma.filled(self.node.value.astype(float, copy=False), np.nan)
        numbers[np.isnan(numbers)] = np.nan  # R's NA is a NaN at which arithmetic warns
        return numbers

    @property
    def is_frame(self) -> bool:
        """Whether it is a data frame, a tibble, a data.table or Bioconductor's DataFrame."""
        return "data.frame" in self.classes or {"listData", "nrows"} <= self.attributes.keys()

    @property
    def is_matrix(self) -> bool:
        """Whether it is a plain matrix or a dgCMatrix."""
        is_plain = len(self.attribute("dim")) == 2 and self.type in ("REAL", "INT", "STR")
        return is_plain or "dgCMatrix" in self.classes

    def frame(self) -> pd.DataFrame:
        """A data frame or a matrix, with its row names. Columns of lists are left out."""
        if self.is_matrix:
            return self._matrix()
        labels = self.attribute("row.names") or self.attribute("rownames")
        source = self.part("listData") if self.type == "S4" else self
        members = source.members() if source else []
        columns = [column for name, value in members for column in value._columns(name)]
        frame = pd.DataFrame({at: values for at, (_, values) in enumerate(columns)})
        frame.columns = [name for name, _ in columns]
        if not labels or pd.isna(labels[0]):  # R's way to store the row numbers 1 to n
            return frame
        index = pd.Index(labels, dtype=object if isinstance(labels[0], str) else int)
        return frame.set_axis(index) if columns else pd.DataFrame(index=index)

    def _columns(self, name: str) -> Iterator[tuple[str, Any]]:
        """A data frame's column as R prints it. A matrix, such as a Surv, gives several."""
        if self.is_matrix:
            matrix = self._matrix()
            for inner, column in matrix.items():
                yield name if matrix.shape[1] == 1 else f"{name}.{inner}", column.to_numpy()
        elif self.type in ("REAL", "INT", "LGL", "STR") and np.prod(self.attribute("dim")[1:]) == 1:
            yield name, self._as_printed()

    def _as_printed(self) -> Any:
        values, classes = self.values(), self.classes
        if "factor" in classes:
            return pd.Series(values).map(dict(enumerate(self.attribute("levels"), 1)))
        if self.type == "LGL":
            return pd.Series(values).map({0: "FALSE", 1: "TRUE"})
        if "Date" in classes or "POSIXct" in classes:
            # pandas' nanoseconds end in 2262. R's max() of no dates is -Inf.
            seconds = values * (86_400 if "Date" in classes else 1)
            moments = np.where(np.isinf(seconds), np.nan, seconds).astype("M8[s]")
            zone = next(iter(self.attribute("tzone")), "") or "UTC"
            return pd.DatetimeIndex(moments, tz="UTC").tz_convert(zone).tz_localize(None)
        # Days are left as numbers: R still calls them days after a division by 365.25.
        if "difftime" in classes and self.attribute("units") != ["days"]:
            return pd.to_timedelta(values, _TIME_UNITS[self.attribute("units")[0]])
        if "haven_labelled_spss" in classes:  # R takes these values for missing
            is_missing = np.isin(values, self.attribute("na_values"))
            if limits := self.attribute("na_range"):
                is_missing |= (values >= limits[0]) & (values <= limits[1])
            values = np.where(is_missing, np.nan, values)
        if labels := self.attributes.get("labels"):  # haven's, from Stata or SPSS
            names = dict(zip(labels.values(), labels.attribute("names"), strict=True))
            return [names.get(value, value) for value in values]
        return values

    def _matrix(self) -> pd.DataFrame:
        is_sparse = self.type == "S4"
        rows, columns = map(int, self.attribute("Dim" if is_sparse else "dim"))
        check_size(rows, columns)
        if is_sparse:
            from scipy import sparse

            x, i, p = (self.attributes[slot].values() for slot in "xip")
            compressed = sparse.csc_array((x, i.astype(int), p.astype(int)), shape=(rows, columns))
            compressed.check_format()
            values = compressed.toarray()
        else:
            values = self.values().reshape((rows, columns), order="F")
        names = self.attributes.get("Dimnames" if is_sparse else "dimnames")
        labels = [part.values().tolist() or None for _, part in names.members()] if names else []
        return pd.DataFrame(values, *labels, copy=False)


def _pairs(node: Any) -> Iterator[tuple[str, RValue]]:
    """Walk one of R's linked lists of names and values."""
    while node is not None and node.info.type.name == "LIST":
        value, rest = node.value
        yield decoded(RValue.of(node.tag).node.value.value), RValue.of(value)
        node = rest


def objects_in(path: Path) -> dict[str, RValue]:
    """A file's objects by name, with plain lists opened: ``expr``, or ``cohorts$ours$x``."""
    status = path.stat()
    found: dict[str, RValue] = {}
    for name, value in _parsed(path, status.st_ctime_ns, status.st_size):
        _collect(name, value, _LIST_DEPTH, found)
    return found


def forget_parsed() -> None:
    """Free the files that were parsed. A file's table and matrix are read one after the other."""
    _parsed.cache_clear()


def _collect(name: str, value: RValue, depth: int, found: dict[str, RValue]) -> None:
    members = value.members() if depth and value.classes == ["list"] else []
    if not members or len(found) + len(members) > MAX_OBJECTS:
        found[name] = value
        return
    for inner, member in members:
        _collect(f"{name}${inner}" if name else inner, member, depth - 1, found)


@lru_cache(maxsize=4)
def _parsed(path: Path, *version: int) -> list[tuple[str, RValue]]:
    from rdata import parser

    content = read_whole(path, MAX_R_BYTES, _SAVE_APART)
    is_workspace = bool(re.match(rb"RD[XAB]", content))
    expanders = parser.DEFAULT_ALTREP_MAP | {
        b"compact_intseq": _sequence,
        b"compact_realseq": _sequence,
        b"deferred_string": _numbers_as_text,
    }
    extension = ".rda" if is_workspace else ".rds"
    cause = "this R file is damaged, or holds an object that only R can read"
    fix = f"copy or download it again; or load it in R, and {_SAVE_APART}"
    with naming(path), failing_as(cause, fix):
        top = parser.parse_data(content, extension=extension, altrep_constructor_dict=expanders)
    return list(_pairs(top.object)) if is_workspace else [("", RValue(top.object))]


def _sequence(state: Any) -> Any:
    """Expand ``1:n``, which R stores in a few bytes however long it is."""
    from rdata.parser import RObjectInfo, RObjectType

    length, start, step = state.value
    if length > MAX_SEQUENCE:
        cause = f"it holds a sequence of more than {MAX_SEQUENCE:,} numbers"
        raise InputError(cause, fix=_SAVE_APART)
    numbers = start + step * np.arange(length)
    return RObjectInfo(RObjectType.REAL, False, False, False, 0, 0), numbers


def _numbers_as_text(state: Any) -> Any:
    """Expand ``as.character(numbers)``. rdata would turn an NA into the text nan."""
    from rdata.parser import DEFAULT_ALTREP_MAP

    numbers = state.value[0].value = RValue(state.value[0]).values()
    info, texts = DEFAULT_ALTREP_MAP[b"deferred_string"](state)
    for at in np.flatnonzero(np.isnan(numbers)):
        texts[at].value = None
    return info, texts
