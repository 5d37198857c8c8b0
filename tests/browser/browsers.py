"""Starting the system's browsers, and opening pages that notice their own faults.

Pages are reached as `dixit.test`, which the browser maps to 127.0.0.1. That is plain HTTP and not localhost,
so they get no more of the web platform than a phone on a home network does.
"""

import io
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.needs import program

HOST = "dixit.test"
PHONE = {"width": 390, "height": 780}
TV = {"width": 1920, "height": 1080}
_PATIENCE_MS = 20_000
_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]

expect.set_options(timeout=_PATIENCE_MS)


@contextmanager
def chromium():
    flags = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ]
    path = program("chromium", "chromium-browser")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=flags) as browser,
    ):
        yield browser


def origin(port):
    return f"http://{HOST}:{port}"


def scanned(picture):
    """What the QR codes in a PNG hold."""
    return [code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))]


@cache
def _axe():
    return Axe().axe_script


class Screen:
    """A page in a browser context of its own. `faults` gathers errors, and requests to any other origin.

    A page ignores taps for a moment after its question changes. Playwright would wait that out each time,
    so a `hasty` screen does without the pause.
    """

    def __init__(self, browser, url, viewport=PHONE, hasty=True, **options):
        self.context = browser.new_context(viewport=viewport, **{"reduced_motion": "reduce", **options})
        self.context.set_default_timeout(_PATIENCE_MS)
        if hasty:
            self.context.add_init_script(_NO_PAUSE)
        self.page = self.context.new_page()
        self.faults = []
        #: The browser logs every refused or failed request. A test that causes some says so here.
        self.expects_failed_requests = False
        self._host = urlsplit(url).netloc
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        self.page.on("console", self._logged)
        self.page.on("request", self._requested)
        self.page.goto(url)

    def _logged(self, message):
        excused = self.expects_failed_requests and message.text.startswith("Failed to load resource")
        if message.type == "error" and not excused:
            self.faults.append(f"{message.text} {message.location.get('url', '')}")

    def _requested(self, request):
        if request.url.startswith("http") and urlsplit(request.url).netloc != self._host:
            self.faults.append(f"request to {request.url}")

    def button(self, name):
        """In the open sheet, if there is one. A string must be the whole name; a pattern may be part."""
        return self._front().get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).click()

    def field(self, label):
        return self._front().get_by_label(label).first

    def _front(self):
        return self.page.locator("dialog, body:not(:has(dialog))")

    def sees(self, text):
        expect(
            self.page.locator("#app, body > main").get_by_text(text).filter(visible=True).first
        ).to_be_visible()

    def is_told(self, text):
        """An instruction, in view with no scrolling and under nothing."""
        instruction = self.page.locator(".instructions").get_by_text(text)
        expect(instruction).to_be_visible()
        assert self.out_of_sight(".instructions > *") == []

    def out_of_sight(self, selector):
        return self.page.evaluate(_OUT_OF_SIGHT, selector)

    def has_version(self, version):
        drawn = "version => document.querySelector('main')?.dataset.version >= version"
        self.page.wait_for_function(drawn, arg=version)

    def layout_faults(self):
        return self.page.evaluate(_LAYOUT_FAULTS)

    def audit(self):
        """No axe violation, nothing wider than the screen, and no target under 48 px."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_axe())
        run = "tags => axe.run({runOnly: tags, resultTypes: ['violations']}).then(found => found.violations)"
        found = self.page.evaluate(run, _WCAG)
        faults = [(v["id"], node["html"], node["failureSummary"]) for v in found for node in v["nodes"]]
        assert not faults, faults
        assert self.page.evaluate(_TOO_WIDE) == []
        assert self.page.evaluate(_TOO_SMALL) == []

    def close(self):
        self.context.close()


_LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text(encoding="utf-8").partition("\n")[2]
_NO_PAUSE = """addEventListener("DOMContentLoaded", () => {
    document.documentElement.style.setProperty("--while-changed", "auto");
})"""
_OUT_OF_SIGHT = """selector => [...document.querySelectorAll(selector)].filter(element => {
    const {left, top, width, height} = element.getBoundingClientRect();
    const ends = [top + 2, top + height - 2].map(y => document.elementFromPoint(left + width / 2, y));
    return !ends.every(found => element.contains(found));
}).map(element => `out of sight: ${element.textContent || element.className}`)"""
_TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll("dialog")]
    .filter(box => box.scrollWidth > box.clientWidth)
    .map(box => `${box.tagName} is ${box.scrollWidth} px wide`)"""
_TOO_SMALL = """() => [...document.querySelectorAll("button, a, input, select, summary")]
    .map(control => control.closest("label") ?? control)
    .filter(target => target.offsetWidth && Math.min(target.offsetWidth, target.offsetHeight) < 48)
    .map(target => target.outerHTML)"""
