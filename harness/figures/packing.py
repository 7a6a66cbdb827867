"""Columns as compressed binary inside a page. ``Report.table`` in ``page.js`` reads them back."""

from __future__ import annotations

import base64
import json
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from harness.figures.figure import plain

_TYPED = {"uint8": "Uint8", "uint16": "Uint16", "uint32": "Uint32", "float32": "Float32"}


def pack(columns: Mapping[str, Any] | pd.DataFrame) -> dict[str, Any]:
    """Pack each column. Floats keep seven digits, which place a mark; the rest is exact."""
    return {
        str(name): _column(values.to_numpy() if isinstance(values, pd.Series) else values)
        for name, values in columns.items()
    }


def _column(values: np.ndarray) -> dict[str, str]:
    if values.dtype.kind == "f" or (values.dtype.kind == "i" and values.min(initial=0) < 0):
        with np.errstate(over="ignore"):
            return _numbers(values.astype("<f4"))
    if values.dtype.kind in "biu":
        return _numbers(values.astype(np.min_scalar_type(int(values.max(initial=0)))))
    codes, names = pd.factorize(values)
    text = json.dumps([None, *plain(names.tolist())])
    return _column(codes + 1) | {"names": _deflated(text.encode(), level=6)}


def _numbers(values: np.ndarray) -> dict[str, str]:
    # Long columns of ranks hold no repeats worth a search, and are smaller and quicker without one.
    falls = np.count_nonzero(values[1:] < values[:-1])
    is_noise = values.itemsize == 1 and falls > 0.4 * len(values)
    content = values.astype(values.dtype.newbyteorder("<")).tobytes()
    strategy = zlib.Z_HUFFMAN_ONLY if is_noise else zlib.Z_DEFAULT_STRATEGY
    return {"type": _TYPED[values.dtype.name], "values": _deflated(content, strategy)}


def _deflated(content: bytes, strategy: int = zlib.Z_DEFAULT_STRATEGY, level: int = 2) -> str:
    deflater = zlib.compressobj(level, strategy=strategy)
    return base64.b64encode(deflater.compress(content) + deflater.flush()).decode()
