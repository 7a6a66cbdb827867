"""A portal on the loopback interface, and the guard that keeps every test away from real ones."""

import socket
import threading
from collections import defaultdict
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest

ERROR_PAGE = b"<!DOCTYPE html>\n<html><body><h1>Down for maintenance</h1></body></html>"
ACCESS_DENIED = b'<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>'


class Portal:
    """Serves files under their real URLs, as a mirror. Anything else is a 404."""

    def __init__(self):
        self.files = {}
        self.resumes = True
        self.tells_sizes = True
        self.faults = defaultdict(list)
        self.requests = []
        """The URL and the Range header of each request."""

    def serve(self, url, content):
        """``url`` may be a Remote, and ``content`` a Path."""
        body = content.read_bytes() if isinstance(content, Path) else content
        self.files[getattr(url, "url", url)] = body

    def fail(self, url, *faults):
        """Answer the next requests with these, in order.

        A fault is a status code, "cut" (half the promised bytes), "cut silently" (half, with no
        length promised), "sixth" (a sixth of the whole file), "html", "s3 denied",
        "gzip label", "wait SECONDS" or "redirect URL".
        """
        self.faults[getattr(url, "url", url)] += faults

    def asked(self, url):
        """How often a URL was requested."""
        return sum(asked == getattr(url, "url", url) for asked, _ in self.requests)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        portal, url = self.server.portal, f"https:/{self.path}"
        portal.requests.append((url, self.headers["Range"]))
        fault = portal.faults[url].pop(0) if portal.faults[url] else None
        if isinstance(fault, int):
            self.answer(fault, ERROR_PAGE)
        elif fault == "html":
            self.answer(200, ERROR_PAGE)
        elif fault == "s3 denied":
            self.answer(403, ACCESS_DENIED)
        elif fault and fault.startswith("wait "):
            self.answer(429, b"", {"Retry-After": fault.removeprefix("wait ")})
        elif fault and fault.startswith("redirect "):
            self.answer(302, b"", {"Location": "/" + fault.partition("://")[2]})
        elif url not in portal.files:
            self.answer(404, ERROR_PAGE)
        else:
            self.send_file(portal.files[url], fault)

    def do_HEAD(self):
        portal, url = self.server.portal, f"https:/{self.path}"
        size = len(portal.files.get(url, b"")) if portal.tells_sizes else None
        self.answer(200 if url in portal.files else 404, b"", {"Content-Length": size})

    def send_file(self, body, fault):
        sixth = len(body) // 6 + 1
        status, headers = 200, {"ETag": f'"{sha256(body).hexdigest()}"'}
        if (
            self.server.portal.resumes
            and self.headers["Range"]
            and self.headers["If-Range"] == headers["ETag"]
        ):
            start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
            status, body = 206, body[start:]
        if fault == "gzip label":
            headers["Content-Encoding"] = "gzip"
        if fault in ("cut", "cut silently"):
            headers["Content-Length"] = len(body) if fault == "cut" else None
            body = body[: len(body) // 2]
        if fault == "sixth":
            headers["Content-Length"], body = len(body), body[:sixth]
        self.answer(status, body, headers)

    def answer(self, status, body, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class _Server(ThreadingHTTPServer):
    daemon_threads = False

    def handle_error(self, request, client_address):
        """A client may hang up on an answer that it has no use for."""


@pytest.fixture
def portal(monkeypatch, tmp_path_factory):
    """An empty `Portal` as the mirror, with a cache of its own and no pauses between retries."""
    monkeypatch.setattr("harness.data.downloads.download.PAUSES", (0, 0, 0))
    monkeypatch.setenv("HARNESS_CACHE", str(tmp_path_factory.mktemp("cache")))
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.portal = Portal()
        monkeypatch.setenv("HARNESS_MIRROR", f"http://127.0.0.1:{server.server_port}")
        thread = threading.Thread(target=server.serve_forever, args=(0.005,))
        thread.start()
        yield server.portal
        server.shutdown()
        thread.join()


def refuse_unless_loopback(url):
    if urlsplit(url).hostname not in ("127.0.0.1", "localhost", "::1"):
        pytest.fail(f"a test asked for {url}; serve it with the portal fixture")


@pytest.fixture(scope="session", autouse=True)
def no_real_portals():
    """Point this process and its children at a port of ours that refuses every connection.

    A test that unsets the mirror fails before anything is sent. Yields the mirror's address.
    """
    from requests.adapters import HTTPAdapter

    send = HTTPAdapter.send

    def guarded(adapter, request, **options):
        refuse_unless_loopback(request.url)
        return send(adapter, request, **options)

    with socket.socket() as closed, pytest.MonkeyPatch.context() as patch:
        closed.bind(("127.0.0.1", 0))
        mirror = f"http://127.0.0.1:{closed.getsockname()[1]}"
        patch.setenv("HARNESS_MIRROR", mirror)
        patch.setenv("no_proxy", "127.0.0.1,localhost")
        patch.setattr(HTTPAdapter, "send", guarded)
        yield mirror
