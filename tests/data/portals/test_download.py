import hashlib
import json
import os
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.data.downloads import addresses, download
from harness.data.downloads.addresses import Remote, downloads_folder
from harness.data.downloads.download import Downloader, NotOnPortal, address_of, receipt_of
from harness.errors import InputError
from tests.data.portals.samples import gz, platform_table, tar_gz, zipped
from tests.data.portals.server import refuse_unless_loopback

REMOTE = Remote("test/matrix.tsv.gz", "https://portal.invalid/matrix.tsv.gz")
CONTENT = gz(random.Random(0).randbytes(300_000).hex())


def files_in_cache():
    return sorted(path.name for path in downloads_folder().rglob("*") if path.is_file())


def test_a_download_is_recorded_with_its_hash_and_not_repeated(portal):
    portal.serve(REMOTE, CONTENT)
    seen = []
    first = Downloader(on_bytes=lambda *step: seen.append(step)).get(REMOTE)
    receipt = json.loads(receipt_of(first.path).read_text())
    assert first.path.read_bytes() == CONTENT
    assert first.sha256 == receipt["sha256"] == hashlib.sha256(CONTENT).hexdigest()
    assert (receipt["format"], receipt["url"], receipt["bytes"]) == (1, REMOTE.url, len(CONTENT))
    assert len(seen) > 1
    assert seen[-1] == ("matrix.tsv.gz", len(CONTENT), len(CONTENT))
    assert (first.status, Downloader().get(REMOTE).status) == ("downloaded", "on disk")
    assert portal.asked(REMOTE) == 1


@pytest.mark.parametrize("fault", [503, 500, 429, 403, "cut", "cut silently"])
def test_a_passing_fault_is_retried(portal, fault):
    portal.serve(REMOTE, CONTENT)
    portal.fail(REMOTE, fault, fault)
    assert Downloader().get(REMOTE).path.read_bytes() == CONTENT
    assert portal.asked(REMOTE) == 3
    assert files_in_cache() == ["matrix.tsv.gz", "matrix.tsv.gz.json"]


@pytest.mark.parametrize(
    ("fault", "message", "tries"),
    [
        (404, "no such file", 1),
        ("s3 denied", "no such file", 1),
        (401, "401 Unauthorized", 1),
        (403, "403 Forbidden, in 4 tries", 4),
        (503, "503 Service Unavailable, in 4 tries", 4),
        ("html", "a web page in place of the file", 1),
    ],
)
def test_a_lasting_fault_is_named_and_leaves_nothing(portal, fault, message, tries):
    portal.serve(REMOTE, CONTENT)
    portal.fail(REMOTE, *[fault] * 9)
    with pytest.raises(InputError, match=message) as caught:
        Downloader().get(REMOTE)
    assert REMOTE.url in str(caught.value)
    assert portal.asked(REMOTE) == tries
    assert files_in_cache() == []


def test_faults_of_different_kinds_share_the_tries(portal):
    portal.serve(REMOTE, CONTENT)
    portal.fail(REMOTE, *[503, 503, 403] * 4)
    with pytest.raises(InputError, match="in 4 tries"):
        Downloader().get(REMOTE)
    assert portal.asked(REMOTE) == 4


def test_a_server_is_waited_for_as_long_as_it_asks_up_to_a_minute(portal, monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    portal.serve(REMOTE, CONTENT)
    portal.fail(REMOTE, "wait 7", "wait 3600", "wait a while")
    assert Downloader().get(REMOTE).path.read_bytes() == CONTENT
    assert pauses == [7, 60, 0]


def test_a_busy_server_is_not_said_to_lack_a_listing(portal):
    portal.fail("https://portal.invalid/", *[503] * 6)  # four tries, and then two more
    with pytest.raises(InputError, match="503 Service Unavailable"):
        download.read_listing("https://portal.invalid/", REMOTE)
    assert download.read_listing("https://portal.invalid/", REMOTE) == ""


@pytest.mark.parametrize(
    ("fault", "message"), [("cut", "connection was cut"), ("cut silently", "cut short or damaged")]
)
def test_a_download_that_gets_no_further_is_given_up(portal, fault, message):
    portal.serve(REMOTE, CONTENT)
    portal.resumes = False
    portal.fail(REMOTE, *[fault] * 9)
    with pytest.raises(InputError, match=f"{message}, in 4 tries"):
        Downloader().get(REMOTE)
    assert portal.asked(REMOTE) == 1 + 4
    assert REMOTE.on_disk() is None


@pytest.mark.parametrize("name", ["matrix.tsv.gz", "small.txt"])
def test_a_try_that_advances_is_not_counted(portal, name):
    remote = Remote(f"test/{name}", f"https://portal.invalid/{name}")
    content = CONTENT if name.endswith(".gz") else b"0123456789" * 100
    portal.serve(remote, content)
    portal.fail(remote, *["sixth"] * 9)
    assert Downloader().get(remote).path.read_bytes() == content
    assert portal.asked(remote) == 6


@pytest.mark.parametrize("later", [CONTENT, gz("a newer version")], ids=["same", "changed"])
def test_the_next_run_resumes_a_failed_one(portal, later):
    portal.serve(REMOTE, CONTENT)
    portal.fail(REMOTE, "cut", *[503] * 4)
    with pytest.raises(InputError, match="save the file as"):
        Downloader().get(REMOTE)
    portal.serve(REMOTE, later)
    assert Downloader().get(REMOTE).path.read_bytes() == later
    assert portal.requests[-1][1] == f"bytes={len(CONTENT) // 2}-"
    assert files_in_cache() == ["matrix.tsv.gz", "matrix.tsv.gz.json"]


def test_a_damaged_file_is_not_resumed(portal):
    portal.serve(REMOTE, CONTENT[:-20] + bytes(20))
    with pytest.raises(InputError, match="cut short or damaged, in 4 tries"):
        Downloader().get(REMOTE)
    assert (portal.requests, files_in_cache()) == ([(REMOTE.url, None)] * 4, [])


@pytest.mark.parametrize("fault", ["html", 403, 404, 503])
def test_a_platform_behind_a_captcha_comes_from_the_ftp_host(portal, fault):
    annotation = addresses.geo_platform("GPL25318")
    _, on_the_web, family = annotation.choices
    assert family.url == (
        "https://ftp.ncbi.nlm.nih.gov/geo/platforms/GPL25nnn/GPL25318/soft/GPL25318_family.soft.gz"
    )
    portal.fail(on_the_web, *[fault] * 9)
    with pytest.raises(InputError, match=r"save (it|the file) as .*GPL25318"):
        Downloader().get(annotation)
    portal.serve(family, gz(platform_table({"p1": "TP53"})))
    assert Downloader().get(annotation).path == family.path == annotation.on_disk()


def test_a_cut_download_resumes(portal):
    portal.serve(REMOTE, CONTENT)
    portal.fail(REMOTE, "cut")
    assert Downloader().get(REMOTE).path.read_bytes() == CONTENT
    assert 0 < int(portal.requests[1][1].removeprefix("bytes=").rstrip("-")) <= len(CONTENT) // 2


def test_a_file_that_changes_between_tries_is_not_spliced(portal):
    plain = Remote("test/plain.txt", "https://portal.invalid/plain.txt")
    portal.serve(plain, b"a" * 400_000)
    portal.fail(plain, "cut")
    downloader = Downloader(on_bytes=lambda *_: portal.serve(plain, b"b" * 400_000))
    assert downloader.get(plain).path.read_bytes() == b"b" * 400_000


def test_a_redirect_is_followed(portal):
    portal.serve("https://bucket.invalid/moved.gz", CONTENT)
    portal.fail(REMOTE, "redirect https://bucket.invalid/moved.gz")
    assert Downloader().get(REMOTE).path.read_bytes() == CONTENT


def test_a_gz_file_labelled_as_an_encoding_is_kept_packed(portal):
    portal.serve(REMOTE, CONTENT)
    portal.fail(REMOTE, "gzip label")
    assert Downloader().get(REMOTE).path.read_bytes() == CONTENT


def test_only_a_missing_annotation_is_replaced_by_the_submitters_table(portal):
    annotation = addresses.geo_platform("GPL96")
    portal.serve(annotation.otherwise, platform_table({"p1": "TP53"}).encode())
    portal.fail(annotation, *[503] * 4)
    with pytest.raises(InputError, match="503"):
        Downloader().get(annotation)
    portal.fail(annotation.otherwise, "cut silently")
    assert Downloader().get(annotation).path.read_text() == platform_table({"p1": "TP53"})
    assert annotation.on_disk().name == "GPL96.soft"


def test_a_damaged_copy_is_downloaded_again(portal):
    portal.serve(REMOTE, CONTENT)
    Downloader().get(REMOTE).path.write_bytes(CONTENT[:100])
    assert Downloader().get(REMOTE).status == "repaired"
    assert REMOTE.path.read_bytes() == CONTENT


def test_a_file_saved_by_hand_is_accepted_if_whole(portal):
    REMOTE.path.parent.mkdir(parents=True)
    REMOTE.path.write_bytes(CONTENT[:100])
    with pytest.raises(NotOnPortal):
        Downloader().get(REMOTE)
    REMOTE.path.write_bytes(CONTENT)
    assert Downloader().get(REMOTE).status == "on disk"
    assert receipt_of(REMOTE.path).is_file()


def test_refresh_says_what_changed_and_a_failed_one_keeps_the_old_file(portal):
    portal.serve(REMOTE, CONTENT)
    Downloader().get(REMOTE)
    assert Downloader(refresh=True).get(REMOTE).status == "unchanged"
    portal.fail(REMOTE, "html")
    with pytest.raises(InputError):
        Downloader(refresh=True).get(REMOTE)
    assert REMOTE.path.read_bytes() == CONTENT
    portal.serve(REMOTE, gz("new"))
    assert Downloader(refresh=True).get(REMOTE).status == "changed"


def test_an_interrupted_download_is_not_used_but_resumed(portal):
    def interrupt(*step):
        raise KeyboardInterrupt

    portal.serve(REMOTE, CONTENT)
    with pytest.raises(KeyboardInterrupt):
        Downloader(on_bytes=interrupt).get(REMOTE)
    assert REMOTE.on_disk() is None
    assert Downloader().get(REMOTE).path.read_bytes() == CONTENT
    assert portal.requests[-1][1] is not None


def test_a_killed_runs_part_is_cleared_but_a_running_ones_is_not(portal):
    REMOTE.path.parent.mkdir(parents=True)
    for name in (".old.part", ".new.part"):
        REMOTE.path.with_name(name).touch()
    os.utime(REMOTE.path.with_name(".old.part"), (0, 0))
    portal.serve(REMOTE, CONTENT)
    Downloader().get(REMOTE)
    assert files_in_cache() == [".new.part", "matrix.tsv.gz", "matrix.tsv.gz.json"]


def test_runs_at_once_share_the_cache(portal):
    portal.serve(REMOTE, CONTENT)
    with ThreadPoolExecutor(4) as pool:
        hashes = set(pool.map(lambda _: Downloader().get(REMOTE).sha256, range(4)))
    assert hashes == {hashlib.sha256(CONTENT).hexdigest()}
    assert files_in_cache() == ["matrix.tsv.gz", "matrix.tsv.gz.json"]


@pytest.mark.parametrize(("suffix", "pack"), [("tar.gz", tar_gz), ("zip", zipped)])
def test_an_archive_that_escapes_is_not_kept(portal, suffix, pack):
    remote = Remote(f"test/study.{suffix}", f"https://portal.invalid/study.{suffix}")
    portal.serve(remote, pack({"../outside.txt": b"x"}))
    with pytest.raises(InputError, match="points outside"):
        Downloader().get(remote)
    assert (files_in_cache(), portal.asked(remote)) == ([], 1)


def test_a_file_past_the_limit_is_refused(portal, monkeypatch):
    monkeypatch.setattr(download, "MAX_BYTES", 1000)
    portal.serve(REMOTE, CONTENT)
    with pytest.raises(InputError, match="larger than 1,000 bytes"):
        Downloader().get(REMOTE)


def test_a_cache_that_is_not_a_folder_is_named(portal, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path / "file"))
    with pytest.raises(InputError, match="set HARNESS_CACHE"):
        Downloader().get(REMOTE)


def test_a_host_out_of_reach_is_waited_for_once(monkeypatch, tmp_path):
    pauses = []
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path))
    monkeypatch.setattr("time.sleep", pauses.append)
    downloader = Downloader()
    for name in "ab":
        with pytest.raises(InputError, match="can't be reached"):
            downloader.get(Remote(name, f"https://portal.invalid/{name}"))
    assert pauses == list(download.PAUSES)


def test_the_mirror_gets_the_host_as_a_folder(monkeypatch, no_real_portals):
    assert address_of("https://a.invalid/b?c=d") == f"{no_real_portals}/a.invalid/b?c=d"
    monkeypatch.setenv("HARNESS_MIRROR", "/some/folder")
    with pytest.raises(InputError, match="not a web address"):
        address_of(REMOTE.url)


def test_the_guard_knows_an_outside_address():
    refuse_unless_loopback(address_of(REMOTE.url))
    with pytest.raises(pytest.fail.Exception, match="portal fixture"):
        refuse_unless_loopback(REMOTE.url)
