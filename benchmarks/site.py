"""A real `cairn serve`, and a browser's way of talking to it."""

import http.cookiejar
import os
import shutil
import subprocess
import sys
import time
import urllib.parse
import urllib.request
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

CAIRN = [sys.executable, str(Path(__file__).resolve().parents[1] / "cairn")]
PATIENCE_S = 300


class Visitor:
    def __init__(self, url: str) -> None:
        self.url = url
        self.cookies = http.cookiejar.CookieJar()
        self.opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.cookies)
        )

    def ask(self, path: str, body: bytes | Iterable[bytes] | None = None, **headers: str) -> str:
        token = next((each.value for each in self.cookies if each.name == "cairn_csrf"), "")
        request = urllib.request.Request(
            self.url + path, body, {"X-CSRFToken": token or "", **headers}
        )
        with self.opener.open(request, timeout=PATIENCE_S) as reply:
            return str(reply.read().decode())

    def send_form(self, path: str, **fields: str) -> None:
        self.ask(path)  # For its cookie.
        self.started = time.perf_counter()
        self.ask(path, urllib.parse.urlencode(fields).encode())

    def wait_until_gone(self, path: str, words: str) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while words in self.ask(path):
            assert time.monotonic() < deadline, f"{path} still says {words!r}"
            time.sleep(0.15)  # As often as the page itself asks.


@contextmanager
def served(data: str, library: str = "starters", **settings: str) -> Iterator[tuple[Visitor, int]]:
    """Its admin, signed in, and the id of its process. The site must not have an admin yet."""
    with subprocess.Popen(
        [*CAIRN, "serve", "--port", "0"],
        env={"PATH": os.environ["PATH"], "CAIRN_DATA": data, "CAIRN_LIBRARY": library} | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as serve:
        try:
            assert serve.stdout
            printed = next(line for line in serve.stdout if "/setup/" in line)
            link = urllib.parse.urlsplit(printed.strip())
            admin, password = Visitor(f"http://{link.netloc}"), os.urandom(12).hex()
            admin.send_form(link.path, username="admin", password1=password, password2=password)
            yield admin, serve.pid
        finally:
            serve.terminate()


@contextmanager
def page_of(visitor: Visitor) -> Iterator[Page]:
    """A page in Chromium, signed in as the visitor is."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=["--no-proxy-server"],
        )
        page = browser.new_page(base_url=visitor.url)
        for each in visitor.cookies:
            page.context.add_cookies(
                [{"name": each.name, "value": each.value or "", "url": visitor.url}]
            )
        yield page
