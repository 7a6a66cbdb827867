"""What a test may have to skip without, and the plug-in that fails any other skip in CI.

Where ``HARNESS_EXPECTED_SKIPS`` is set, even to nothing, only the skips that it names may happen.
"""

import os

import pytest

from tests.shared import needs_shared

# The names that the variable takes, and how each one's reason begins.
REASONS = {
    "chromium": "Chromium is not installed",
    "firefox": "Firefox is not installed",
    "poppler": "Poppler is not installed",
    "r": "R is not installed in full",
    "scikit-survival": "scikit-survival is not installed",
    "shared": needs_shared.kwargs["reason"],
}


def sksurv(module="util"):
    """Import a module of scikit-survival, or skip the calling test without it."""
    return pytest.importorskip(f"sksurv.{module}", reason=REASONS["scikit-survival"])


def pytest_configure():
    if unknown := set(os.environ.get("HARNESS_EXPECTED_SKIPS", "").split()) - REASONS.keys():
        raise pytest.UsageError(f"HARNESS_EXPECTED_SKIPS takes {list(REASONS)}, not {unknown}")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_unexpected_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_unexpected_skip((yield))


def _fail_unexpected_skip(report):
    names = os.environ.get("HARNESS_EXPECTED_SKIPS")
    if names is not None and report.skipped and not hasattr(report, "wasxfail"):
        reason = report.longrepr[2].removeprefix("Skipped: ")
        if not any(reason.startswith(REASONS[name]) for name in names.split()):
            report.outcome, report.longrepr = "failed", f"Unexpected skip: {reason}"
    return report
