"""Words to one command, and whatever happens to an exit code."""

import atexit
import gc
import os
import sys

import harness
from harness.cli import interrupts
from harness.errors import InputError, printable

BAD_INPUT = 2
OUR_FAULT = 70  # not Python's own 1, which means drift here


def main(words: list[str] | None = None) -> int:
    """Run a command line and return its exit code. Without ``words``, it is the process's own."""
    try:
        if words is None:
            interrupts.watch()
            sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
            # Imports make half a million objects that live to the end, and sweeping them is slow.
            gc.set_threshold(700_000)
            atexit.register(gc.freeze)
        return _run(sys.argv[1:] if words is None else words)
    except (Exception, KeyboardInterrupt) as error:
        interrupts.exit_if_signalled()  # a library may have made another error of the interrupt
        return _exit_code(error)
    finally:
        interrupts.exit_if_signalled()


def _exit_code(error: BaseException) -> int:
    """Report an error, and give its exit code."""
    if isinstance(error, InputError):
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        return BAD_INPUT
    if isinstance(error, KeyboardInterrupt):
        print(interrupts.MESSAGE, file=sys.stderr)
        return interrupts.EXIT_CODE
    if isinstance(error, BrokenPipeError):  # the reader left, as in: harness list | head
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + 13
    if isinstance(error, OSError):
        print(f"Error: {error}\n  Fix: check the free space and permissions", file=sys.stderr)
        return BAD_INPUT
    sys.excepthook(type(error), error, error.__traceback__)
    return OUR_FAULT


def _run(words: list[str]) -> int:
    # These are imported here so that Ctrl-C is already ours while they load.
    from harness.cli.arguments import Arguments, help_text

    arguments = Arguments(words)
    if "--help" in arguments.flags:
        print(help_text(arguments.word), end="")
        return 0
    if "--version" in arguments.flags:
        print(f"signature-harness {harness.__version__}")
        return 0
    import yaml

    from harness.cli.multirun import jobs_of, run_jobs

    command, given = arguments.command, jobs_of(arguments)
    # Every job's settings are checked before the first one starts.
    jobs = [command.configure(keys) for keys in given]
    if "--cfg" in arguments.flags:
        documents = [job.as_plain() for job in jobs]
        print(yaml.safe_dump_all(documents, sort_keys=False, allow_unicode=True), end="")
        return 0
    if "--multirun" in arguments.flags:
        return run_jobs(command, given, jobs)
    return command.run_in_terminal(jobs[0])
