"""Download a file into the cache: whole or not at all, with retries and a recorded hash."""

from __future__ import annotations

import gzip
import hashlib
import json
import os
import re
import time
import zipfile
import zlib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, TypeVar
from urllib.parse import quote, unquote, urlsplit

import requests
from urllib3.exceptions import HTTPError

from harness.data.downloads.addresses import Remote, days_old
from harness.data.downloads.archive import check_members
from harness.errors import InputError
from harness.files import PARTIAL, replacing

MIRROR_VARIABLE = "HARNESS_MIRROR"
PAUSES = (1.0, 4.0, 15.0)
"""Seconds to wait before each retry."""
TIMEOUT = (20.0, 120.0)
"""Seconds to wait for a connection, and for the next bytes."""
MAX_BYTES = 50_000_000_000
RECEIPT_FORMAT = 1
_PART_DAYS = 7
_Answer = TypeVar("_Answer")
_HEADERS = {"User-Agent": "signature-harness", "Accept-Encoding": "identity"}
_BUSY = {408, 429, *range(500, 600)}
_WEB_PAGE = re.compile(rb"\W*?<(!doctype|html|head|body|\?xml|!--|title|h1)", re.IGNORECASE)

Status = Literal["downloaded", "on disk", "repaired", "unchanged", "changed"]
OnBytes = Callable[[str, int, int], None]
"""Called with a file's name, the bytes received and the bytes in all (0 where unknown)."""


class NotOnPortal(InputError):
    """The portal answered that it has no such file."""


class _Incomplete(Exception):
    """The file did not arrive whole, and another try may help, after any ``wait`` in seconds."""

    def __init__(self, cause: str, wait: int = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class _Unreachable(_Incomplete):
    """No connection to the portal could be made."""


@dataclass(frozen=True)
class Download:
    """A whole file in the cache."""

    path: Path
    url: str
    sha256: str
    size: int
    status: Status


class Downloader:
    """One run of downloads. It asks for each file once, and gives up on an unreachable host."""

    def __init__(self, refresh: bool = False, on_bytes: OnBytes | None = None) -> None:
        self._refresh, self._on_bytes = refresh, on_bytes
        self._outcomes: dict[Remote, Download | InputError] = {}
        self._unreachable: set[str] = set()

    def get(self, remote: Remote) -> Download:
        """Download the file, unless it is on disk with its recorded hash."""
        if remote not in self._outcomes:
            try:
                self._outcomes[remote] = self._get(remote)
            except InputError as error:
                self._outcomes[remote] = error
            except OSError as error:
                self._outcomes[remote] = InputError(
                    error.strerror or str(error),
                    file=remote.path,
                    fix="free some space, or set HARNESS_CACHE to a folder that you can write to",
                )
        if isinstance(outcome := self._outcomes[remote], InputError):
            raise outcome
        return outcome

    def _get(self, remote: Remote) -> Download:
        held = next((choice for choice in remote.choices if choice.path.is_file()), None)
        if not held:
            return _recorded(self._first_served(remote), "downloaded")
        recorded, found = None, _hash(held.path)
        with suppress(OSError, ValueError, KeyError, TypeError):
            recorded = json.loads(receipt_of(held.path).read_bytes())["sha256"]
        if not self._refresh and recorded == found:
            return Download(held.path, held.url, found, held.path.stat().st_size, "on disk")
        if not self._refresh and not recorded:  # the user put it there
            with suppress(_Incomplete, InputError):
                _check_whole(held.path, held)
                return _recorded(held, "on disk")
        served = self._first_served(remote)
        if served.path != held.path:
            held.path.unlink(missing_ok=True)
        if recorded != found:
            return _recorded(served, "repaired")
        return _recorded(served, "unchanged" if _hash(served.path) == found else "changed")

    def _first_served(self, remote: Remote) -> Remote:
        """Move on where a file is missing or has a twin: an outage must not change the data."""
        outage = None
        for choice in remote.choices:
            try:
                self._save(choice)
                return choice
            except NotOnPortal:
                continue
            except InputError as error:
                outage = outage or error
                if not choice.has_twin:
                    break
        others = "".join(f" (nor {choice.url})" for choice in remote.choices[1:])
        raise outage or NotOnPortal(
            f"the portal has no such file{others}",
            file=remote.url,
            fix=f"check the name; if the file has moved, download it and save it as {remote.path}",
        )

    def _save(self, remote: Remote) -> None:
        host = urlsplit(remote.url).netloc
        if host in self._unreachable:
            raise _gave_up(remote, "the server can't be reached")
        # A recent part may be resumed, or belong to a run that is under way.
        for part in (*remote.path.parent.glob(".*.part"), *remote.path.parent.glob(f"{PARTIAL}*")):
            with suppress(OSError):
                if days_old(part) > _PART_DAYS:
                    part.unlink()
        try:
            with replacing(remote.path) as partial:
                _Transfer(remote, partial, self._on_bytes).run()
        except _Incomplete as error:
            if isinstance(error, _Unreachable):
                self._unreachable.add(host)
            raise _gave_up(remote, f"{error}, in {len(PAUSES) + 1} tries") from None


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def receipt_of(path: Path) -> Path:
    """Return the file that records where and when a download came from, and its hash."""
    return path.with_name(f"{path.name}.json")


def _recorded(remote: Remote, status: Status) -> Download:
    path = remote.path
    download = Download(path, remote.url, _hash(path), path.stat().st_size, status)
    receipt = {
        "format": RECEIPT_FORMAT,
        "url": download.url,
        "sha256": download.sha256,
        "bytes": download.size,
        "recorded": datetime.now(UTC).isoformat(timespec="seconds"),
    }
    with replacing(receipt_of(path)) as partial:
        partial.write_text(json.dumps(receipt, indent=1) + "\n", encoding="utf-8")
    return download


def address_of(url: str) -> str:
    """Return the URL to ask: ``https://HOST/PATH`` itself, or ``$HARNESS_MIRROR/HOST/PATH``."""
    if not (mirror := os.environ.get(MIRROR_VARIABLE, "").strip()):
        return url
    if not mirror.casefold().startswith(("http://", "https://")):
        raise InputError(
            "it is not a web address",
            place=MIRROR_VARIABLE,
            fix="set it like https://mirror.example.org/portals, or unset it",
        )
    return f"{mirror.rstrip('/')}/{url.partition('://')[2]}"


def sizes_of(remotes: Iterable[Remote]) -> list[int | None]:
    """Ask once for each file's size, which is None if the server does not tell it."""
    unreachable: set[str] = set()

    def size_of(remote: Remote) -> int | None:
        for choice in remote.choices:
            if (host := urlsplit(choice.url).netloc) in unreachable:
                break
            try:
                address = address_of(choice.url)
                answer = requests.head(address, headers=_HEADERS, timeout=10, allow_redirects=True)
            except requests.RequestException:
                unreachable.add(host)
                break
            if answer.status_code not in (403, 404, 410):
                length = answer.headers.get("Content-Length", "")
                return int(length) if answer.ok and length.isdecimal() else None
        return None

    with ThreadPoolExecutor(3) as pool:  # few at once, so as not to be turned away
        return list(pool.map(size_of, remotes))


def _request(remote: Remote, headers: dict[str, str]) -> requests.Response:
    """Ask once, and return the answer unread. A busy or absent server raises `_Incomplete`."""
    address = address_of(remote.url)
    try:
        response = requests.get(address, headers=_HEADERS | headers, stream=True, timeout=TIMEOUT)
    except requests.exceptions.SSLError:
        raise InputError(
            "the server's certificate can't be verified",
            file=remote.url,
            fix="if your network inspects HTTPS, set REQUESTS_CA_BUNDLE to its certificate",
        ) from None
    except (requests.ConnectionError, requests.Timeout):
        raise _Unreachable("the server can't be reached") from None
    except requests.RequestException as error:
        raise _gave_up(remote, f"the request failed ({type(error).__name__})") from None
    if response.status_code in _BUSY:
        response.close()
        asked = response.headers.get("Retry-After", "")
        raise _Incomplete(_answered(response), min(int(asked), 60) if asked.isdecimal() else 0)
    return response


def _answered(response: requests.Response) -> str:
    return f"the server answered {response.status_code} {response.reason}"


def read_listing(url: str, wanted: Remote) -> str:
    """Return the page that lists the folder of a wanted file, or nothing if there is none."""
    page = replace(wanted, url=url)

    def read() -> str:
        with _request(page, {}) as response:
            return response.text if response.ok else ""

    try:
        return _retried(read)
    except (_Incomplete, requests.RequestException) as error:
        raise _gave_up(page, str(error)) from None


def _retried(attempt: Callable[[], _Answer], progress: Callable[[], int] = lambda: 0) -> _Answer:
    """Try again after each of `PAUSES`, which begin anew with progress.

    urllib3's Retry can't do this: it stops at the headers.
    """
    pauses, furthest = list(PAUSES), progress()
    while True:
        try:
            return attempt()
        except _Incomplete as error:
            if progress() > furthest:
                pauses, furthest = list(PAUSES), progress()
            elif pauses:
                time.sleep(max(pauses.pop(0), error.wait))
            else:
                raise


def _gave_up(remote: Remote, cause: str) -> InputError:
    """Return the error for a failed download, which says how to do without it."""
    suspect = "your connection or HTTPS_PROXY"
    if address_of(remote.url) != remote.url:
        cause, suspect = f"{cause} (asked through {MIRROR_VARIABLE})", MIRROR_VARIABLE
    return InputError(
        cause,
        file=remote.url,
        fix=f"check {suspect}, then run the command again: what has arrived is kept. "
        f"Or open the address in a browser, and save the file as {remote.path}",
    )


class _Transfer:
    """The tries at one file. Each resumes the last, if the server vouches for the same version."""

    def __init__(self, remote: Remote, target: Path, on_bytes: OnBytes | None) -> None:
        self._remote, self._target, self._on_bytes = remote, target, on_bytes
        self._version = ""

    def run(self) -> None:
        """Fill the target. What a failed or interrupted run received is kept for the next."""
        # The part's name holds its version, so that one rename hands over both.
        folder = self._target.parent
        prefix = f".{hashlib.sha256(self._remote.url.encode()).hexdigest()[:16]}."
        self._target.touch()
        for part in folder.glob(f"{prefix}*.part"):
            with suppress(OSError):
                part.replace(self._target)
                self._version = unquote(part.stem.removeprefix(prefix))
        try:
            _retried(self._receive, self._resumable)
        except BaseException:
            with suppress(OSError):
                if self._version and self._size:
                    self._target.replace(folder / f"{prefix}{quote(self._version, safe='')}.part")
            raise

    @property
    def _size(self) -> int:
        return self._target.stat().st_size

    def _resumable(self) -> int:
        return self._size if self._version else 0

    def _receive(self) -> None:
        resuming = {"Range": f"bytes={self._size}-", "If-Range": self._version}
        with _request(self._remote, resuming if self._version else {}) as response:
            try:
                self._check_status(response)
                self._copy(response)
            except (requests.RequestException, HTTPError):
                raise _Incomplete("the connection was cut") from None
        try:
            _check_whole(self._target, self._remote)
        except InputError:
            self._version = ""
            raise

    def _check_status(self, response: requests.Response) -> None:
        status, sent = response.status_code, response.headers.get("Content-Range", "")
        if status == 200 or (status == 206 and sent.startswith(f"bytes {self._size}-")):
            return
        # Xena and cBioPortal keep their files on S3, which says 403 for a key that isn't there.
        if status in (404, 410) or (status == 403 and b"AccessDenied" in response.raw.read(4096)):
            raise NotOnPortal("the portal has no such file", file=self._remote.url, fix="check it")
        if status in (206, 416):
            self._version = ""
        if status in (206, 403, 416):  # NCBI's 403 passes
            raise _Incomplete(_answered(response))
        raise _gave_up(self._remote, _answered(response))

    def _copy(self, response: requests.Response) -> None:
        headers, url = response.headers, self._remote.url
        is_encoded = "Content-Encoding" in headers
        is_sized = headers.get("Content-Length", "").isdecimal()
        with self._target.open("wb" if response.status_code == 200 else "ab") as file:
            version = headers.get("ETag") or headers.get("Last-Modified", "")
            self._version = "" if is_encoded else version
            total = file.tell() + int(headers["Content-Length"]) if is_sized else 0
            # Some servers label a .gz file as a gzip encoding. It is wanted as it is.
            for chunk in response.raw.stream(1 << 16, is_encoded and not url.endswith(".gz")):
                file.write(chunk)
                if max(total, file.tell()) > MAX_BYTES:
                    self._version = ""
                    raise _gave_up(self._remote, f"the file is larger than {MAX_BYTES:,} bytes")
                if self._on_bytes:
                    self._on_bytes(url.rpartition("/")[2], file.tell(), total)
            file.flush()
            os.fsync(file.fileno())
        if is_sized:  # only a file of unstated length can be mended by more bytes
            self._version = ""


def _check_whole(path: Path, remote: Remote) -> None:
    """Raise `_Incomplete` for a file that is not whole, or InputError if no retry can help."""
    with path.open("rb") as file:
        start = file.read(1024)
        file.seek(max(0, path.stat().st_size - 4096))
        end = file.read()
    if not start:
        raise _Incomplete("the server sent an empty file")
    if _WEB_PAGE.match(start):
        raise _gave_up(remote, "the server sent a web page in place of the file")
    if remote.ends_with and remote.ends_with not in end:
        raise _Incomplete(f"the file stops before {remote.ends_with.decode()}")
    try:
        if remote.name.endswith(".gz"):
            with gzip.open(path) as content:
                content.seek(0, os.SEEK_END)
        elif remote.name.endswith(".zip"):
            with zipfile.ZipFile(path) as archive:
                if archive.testzip():
                    raise zipfile.BadZipFile
    except (EOFError, gzip.BadGzipFile, zipfile.BadZipFile, zlib.error):
        raise _Incomplete("the compressed file arrived cut short or damaged") from None
    if remote.name.endswith((".tar.gz", ".zip")):
        check_members(path, shown_as=remote.url)
