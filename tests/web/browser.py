"""Debian's Chromium on a live game's portal, watched for errors and for requests that leave it."""

import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.e2e.installs import missing

AXE = Path(sys.prefix) / "axe" / "node_modules" / "axe-core" / "axe.min.js"
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 750}

# Nothing is looked up or fetched from another host. A route would do that too, but stops caching.
_OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# The rules whose result depends on the colours or the width.
_OF_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "summary-name"]
_SERIOUS = """async (only) => (await axe.run({resultTypes: ["violations"], ...only})).violations
    .filter((each) => ["serious", "critical"].includes(each.impact))
    .map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 200)}`)"""


@contextmanager
def chromium():
    program = shutil.which("chromium") or missing("Chromium: `apt install chromium`")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[_OFFLINE])
        yield browser
        browser.close()


def axe():
    if not AXE.exists():
        missing(f"axe-core: `npm install --no-save --prefix {AXE.parents[2]} axe-core`")
    return AXE


class Window:
    """One person's browser. `faults` gathers whatever it should not have seen or done."""

    def __init__(self, browser, game, **options):
        self.root, self.faults = f"http://127.0.0.1:{game.port + 1}/influence/", []
        self._password = game.password
        self.context = browser.new_context(**{"viewport": DESKTOP, **options})
        self.context.on("console", self._logged)
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("request", self._requested)
        self.page = self.context.new_page()

    def open(self, address):
        if self.page.url.partition("#")[0].endswith(address.partition("#")[0].replace(" ", "%20")):
            self.page.goto("about:blank")  # an address that differs only after its # does not load
        assert self.page.goto(self.root + address).ok, address
        return self.page

    def sign_in(self, name):
        page = self.open("sign-in/")
        page.get_by_label("Account name").fill(name)
        page.get_by_label("Password").fill(self._password)
        self.press("Sign in")
        return self

    def press(self, button):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button).first.click()

    def follow(self, link):
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=link).first.click()

    def sends(self, button, **fields):
        """Fills in the form that has this button, presses it, and returns the reply, in sight."""
        pressed = self.page.get_by_role("button", name=button, exact=True)
        form = self.page.locator("form").filter(has=pressed).first
        for name, value in fields.items():
            box = form.locator(f'[name="{name}"]')
            is_list = box.evaluate("box => box.matches('select')")
            box.select_option(str(value)) if is_list else box.fill(str(value))
        with self.page.expect_navigation():
            form.get_by_role("button", name=button, exact=True).click()
        reply = self.page.locator("#reply")
        expect(reply).to_be_in_viewport()
        assert not self.page.evaluate("document.body.scrollWidth > innerWidth"), self.page.url
        return reply.inner_text()

    def orders(self, verb, **fields):
        self.open(f"act/?verb={verb}#open")
        return self.sends("Give the order", **fields)

    def key(self, key):
        """One that leads to another page."""
        with self.page.expect_navigation():
            self.page.keyboard.press(key)

    def findings(self):
        """Of axe-core, and of a page wider than its screen: light on a desktop, dark on a phone."""
        page, found = self.page, []
        for scheme, size, only in (("dark", PHONE, {"runOnly": _OF_LOOKS}), ("light", DESKTOP, {})):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size(size)
            found += page.evaluate(_SERIOUS, only)
            found += ["too wide"] * page.evaluate("document.body.scrollWidth > innerWidth")
        return [f"{page.url}: {each}" for each in found]

    def _logged(self, message):
        if message.type == "error":
            self.faults.append(message.text)

    def _requested(self, request):
        if not request.url.startswith(self.root):
            self.faults.append(f"asked for {request.url}")
