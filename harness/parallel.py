"""Run tasks in threads, as the kernels release the GIL, or on a Dask cluster."""

import ctypes
import platform
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

import joblib
import pyarrow as pa

from harness.errors import InputError
from harness.progress import Progress, silent
from harness.settings.common import cores

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
"""The built-in ``map``, or one that works in other threads."""
_CONNECT_SECONDS = 10
_WORKER_WAIT_SECONDS = 600


def in_parallel(
    task: Callable[[_Item], _Result],
    items: Iterable[_Item],
    jobs: int | None,
    progress: Progress = silent,
    stage: str = "",
    scheduler: str | None = None,
    total: int | None = None,
) -> Iterator[_Result]:
    """Yield ``task(item)`` for each item, in order. With ``total``, items are taken as needed."""
    if total is None:
        items = list(items)
        total = len(items)
    progress(stage, 0, total)
    threads = min(cores(jobs), total)
    results = _on_dask(task, items, scheduler) if scheduler else _in_threads(task, items, threads)
    for done, result in enumerate(results, 1):
        progress(stage, done, total)
        yield result


@contextmanager
def shared_map(threads: int) -> Iterator[Map]:
    """Give a ``map`` whose threads serve all its callers, so that a slow last one has them all."""
    if threads <= 1:
        yield map
        return
    with _thread_pool(threads) as pool:
        yield pool.map


def release_memory() -> None:
    """Give back what threads have freed: it stays in their heaps, of no use to the next stage."""
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _in_threads(
    task: Callable[[_Item], _Result], items: Iterable[_Item], threads: int
) -> Iterator[_Result]:
    """Few results wait to be taken, so memory does not grow with the number of items."""
    if threads <= 1:
        yield from map(task, items)
        return
    pending = deque[Future[_Result]]()
    with _thread_pool(threads) as pool:
        for item in items:
            pending.append(pool.submit(task, item))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def _thread_pool(threads: int) -> Iterator[ThreadPoolExecutor]:
    pool = ThreadPoolExecutor(threads)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C must not wait for a kernel


def _on_dask(
    task: Callable[[_Item], _Result], items: Iterable[_Item], scheduler: str
) -> Iterator[_Result]:
    try:
        from distributed import Client
    except ImportError:
        fix = "pip install '.[dask]'"
        raise InputError("Dask is not installed", place="backend=dask", fix=fix) from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        cause = f"no Dask scheduler answers ({error})"
        fix = "start one, and give its address as tcp://HOST:8786"
        raise InputError(cause, place=f"scheduler={scheduler}", fix=fix) from None
    with client, joblib.parallel_config("dask", wait_for_workers_timeout=_WORKER_WAIT_SECONDS):
        parallel = joblib.Parallel(-1, return_as="generator", batch_size=1)
        yield from parallel(map(joblib.delayed(task), items))
