import subprocess
import sys
from types import SimpleNamespace

from harness.figures.preparing import preparing_reports


def test_a_spare_core_fills_the_cache_once(tmp_path, monkeypatch):
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path))
    with preparing_reports(SimpleNamespace(jobs=1)):
        pass
    assert not list(tmp_path.iterdir())
    with preparing_reports(SimpleNamespace(jobs=2)):
        pass
    assert sorted(path.suffix for path in (tmp_path / "report").iterdir()) == [".js"]
    subprocess.run([sys.executable, "-m", "harness.figures.preparing"], check=True)
    monkeypatch.delattr(subprocess, "Popen")
    with preparing_reports(SimpleNamespace(jobs=2)):
        pass
