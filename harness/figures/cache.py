"""Keep what is slow to make and the same for every run: the Vega script."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from contextlib import suppress

import xxhash

from harness.files import cache_folder


def cached_text(name: str, make: Callable[[], str]) -> str:
    """Give the text kept under ``name``, else ``make()``. A broken cache only costs time."""
    path = cache_folder() / "report" / name
    with suppress(OSError):
        checksum, _, content = path.read_bytes().partition(b"\n")
        if checksum == _checksum(content):
            return content.decode()
    text = make()
    partial = path.with_name(f".{secrets.token_hex(8)}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(_checksum(text.encode()) + b"\n" + text.encode())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    return text


def _checksum(content: bytes) -> bytes:
    return xxhash.xxh3_64_hexdigest(content).encode()
