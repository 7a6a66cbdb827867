"""Ctrl-C and a kill end a command promptly, and leave nothing half written.

Both raise KeyboardInterrupt, so that the command unwinds and tidies up. But Python raises it only
between its own instructions: not inside a kernel, and in vain inside one of LLVM's callbacks. No
thread can step in either, because vl-convert holds the GIL for seconds. So the command
runs in a child process, which the parent kills and tidies up after if it does not stop in time.
"""

import json
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from harness import files

MESSAGE = "Interrupted. Earlier results are untouched."
EXIT_CODE = 130
_SECONDS_TO_UNWIND = 0.75
_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_signalled = threading.Event()


def watch() -> None:
    """Take over the process's signals. Where there is a fork, only the child returns."""
    if not hasattr(os, "fork"):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        return
    parents_end, childs_end = socket.socketpair()
    signal.pthread_sigmask(signal.SIG_BLOCK, _SIGNALS)  # until each process has its handlers
    child = os.fork()
    if child:
        childs_end.close()
        _supervise(child, parents_end)
    parents_end.close()

    def tell_parent(path: Path, is_unfinished: bool) -> None:
        childs_end.sendall(f"{json.dumps([str(path.absolute()), is_unfinished])}\n".encode())

    files.listeners.append(tell_parent)
    threading.Thread(target=_end_with_parent, args=(childs_end,), daemon=True).start()
    _handle_signals(_interrupt)


def exit_if_signalled() -> None:
    """End the child if a signal has come, without waiting for busy worker threads."""
    if _signalled.is_set():
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(EXIT_CODE)


def _handle_signals(handler: Any) -> None:
    for number in _SIGNALS:
        signal.signal(number, handler)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _SIGNALS)


def _interrupt(number: int, frame: Any) -> None:
    if not _signalled.is_set():  # a second signal must not break off the tidying
        _signalled.set()
        sys.unraisablehook = lambda swallowed: None
        raise KeyboardInterrupt


def _end_with_parent(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.recv(1)
    os._exit(EXIT_CODE)


def _supervise(child: int, connection: socket.socket) -> NoReturn:
    def stop(number: int, frame: Any) -> None:
        if not _signalled.is_set():
            _signalled.set()
            os.kill(child, signal.SIGTERM)
            signal.setitimer(signal.ITIMER_REAL, _SECONDS_TO_UNWIND)

    signal.signal(signal.SIGALRM, lambda number, frame: os.kill(child, signal.SIGKILL))
    _handle_signals(stop)
    paths = dict(map(json.loads, connection.makefile("rb")))  # this ends when the child does
    signal.pthread_sigmask(signal.SIG_BLOCK, [*_SIGNALS, signal.SIGALRM])
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    for path in filter(paths.get, reversed(paths)):
        files.discard(Path(path))
    if code < 0 and sys.stderr.isatty():
        print("\x1b[?25h", file=sys.stderr)  # a progress bar hides the cursor
    if _signalled.is_set() or code == EXIT_CODE:
        print(MESSAGE, file=sys.stderr, flush=True)
        os._exit(EXIT_CODE)
    if code < 0:  # such as the system's kill when memory runs out
        print(signal.strsignal(-code), file=sys.stderr, flush=True)
    os._exit(128 - code if code < 0 else code)
