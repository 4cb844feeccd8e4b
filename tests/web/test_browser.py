"""The portal of a real game, in a real browser. The tests share the game, and run in order."""

import pytest
import yaml
from playwright.sync_api import expect

from tests.e2e.conftest import module_games, templates  # noqa: F401
from tests.web.browser import Window, axe_source, chromium
from tests.web.portal import ADDRESSES, WORLD

ANSWER = "She meets a man in a <grey> coat."


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def live(browser, module_games, tmp_path_factory):  # noqa: F811
    world = yaml.safe_load(WORLD.read_text())
    world["rules"] = {"rulesets": ["v20", "backing"]}
    world["characters"]["Mack"]["stats"] |= {"Retainers": 1}
    standing = {"character": "Mack", "organisation": "Guild", "backing": 3}
    world["state"] = {"backing": {"records": {"standing": [standing]}}}
    path = tmp_path_factory.mktemp("world") / "world.yaml"
    path.write_text(yaml.dump(world, sort_keys=False))
    game = module_games.new(world=path).start()
    mack, staff = game.login("Mack"), game.login("Staff")
    mack.send("+request Rent=Is it due?")
    mack.send("+note/add Haven=A basement. It is dry.")
    staff.send("+note/approve Mack/Haven")
    mack.send("+note/edit Haven=A basement. It floods.")
    mack.send("+influence/add requisition Guild/Manse 1: A house.")
    staff.send("+assets/state Gina/Shade=disabled until 1 June")
    game.mack, game.staff = mack, staff
    yield game
    # Not the Portal's log, where Evennia's proxy reports any request that a browser abandons.
    assert "Traceback" not in (game.folder / "logs" / "server.log").read_text()


@pytest.fixture
def window(browser, live):
    opened = []

    def open_one(name=None, **options):
        opened.append(Window(browser, live, **options))
        return opened[-1].sign_in(name) if name else opened[-1]

    yield open_one
    for each in opened:
        each.context.close()
    assert [fault for each in opened for fault in each.faults] == []


def test_orders_go_in_and_are_answered_on_the_web_and_the_report_is_read_over_telnet(live, window):
    mack = window("Mack")
    page = mack.page
    page.get_by_role("link", name="New order").click()
    odds = page.locator("#odds")
    expect(odds).to_contain_text("6 dice at difficulty 6")
    before = odds.locator(".chance").first.inner_text()
    page.get_by_label("Target").select_option("Gina")
    expect(odds).to_contain_text("Jace gathers information on Gina")
    page.get_by_label("Expertise").select_option("Information Gathering")
    expect(odds).to_contain_text("8 dice at difficulty 6, 10s doubled")
    expect(odds.locator(".chance").first).not_to_have_text(before)
    page.get_by_label("For the storyteller").fill("Who does she meet?")
    mack.press("Save the order")
    mack.press("Submit 1 order")
    expect(page.get_by_role("status")).to_contain_text("Submitted 1 order")

    staff = window("Staff")
    page = staff.open("desk/calendar/")
    staff.press("Resolve")
    assert "422" in staff.faults.pop()  # it is early, so the page asks again
    staff.press("End the window now")
    staff.open("desk/?all=1")
    staff.key("j")
    expect(page.locator("#open")).to_contain_text("Who does she meet?")
    page.keyboard.press("r")
    page.keyboard.type("2")
    staff.key("Control+Enter")
    expect(page.locator("#open")).to_contain_text("at difficulty 2")
    page.keyboard.press("a")
    page.keyboard.type(ANSWER)
    staff.key("Control+Enter")
    expect(page.get_by_role("status")).to_contain_text("Answered Mack/1")

    staff.open("desk/calendar/")
    page.get_by_label("There is no undoing it").check()
    staff.press("Publish")
    live.mack.wait_for("+influence/report")
    assert ANSWER in live.mack.send("+influence/report")


def test_a_draft_survives_a_closed_tab_until_it_is_saved_or_its_writer_signs_out(window):
    mack = window("Mack")
    page = mack.open("orders/new/")
    page.get_by_role("radio", name="Owl").check()
    page.get_by_role("radio", name="Scout").check()
    expect(page.locator("#odds")).to_contain_text("Owl scouts")
    page.get_by_role("combobox", name="Place").select_option("Port Houston")
    page.get_by_label("For the storyteller").fill("Count the crates.")
    page.close()

    mack.page = mack.context.new_page()
    page = mack.open("orders/new/")
    expect(page.get_by_label("For the storyteller")).to_have_value("Count the crates.")
    expect(page.locator("#odds")).to_contain_text("Owl scouts Port Houston")
    mack.press("Save the order")
    expect(page.locator(".orders")).to_contain_text("Owl scouts Port Houston")
    expect(mack.open("orders/new/").get_by_label("For the storyteller")).to_have_value("")

    page.get_by_label("For the storyteller").fill("A secret.")
    assert page.evaluate("localStorage.length") == 1
    page.once("dialog", lambda question: question.dismiss())
    page.get_by_role("button", name="Sign out").click()
    assert page.evaluate("localStorage.length") == 1
    page.once("dialog", lambda question: question.accept())
    mack.press("Sign out")
    assert page.evaluate("localStorage.length") == 0


def test_an_order_can_be_built_and_submitted_with_no_javascript(live, window):
    mack = window("Mack", java_script_enabled=False)
    page = mack.open("orders/new/")
    page.get_by_role("radio", name="Captain Reyes").check()
    page.get_by_label("For the storyteller").fill("Get a warrant.")
    mack.press("Update the lists")
    page.get_by_role("radio", name="Take an action").check()
    mack.press("Save the order")
    mack.press("Submit")
    typed = live.mack.send("+influence")
    assert "Get a warrant." in typed and "submitted as request" in typed


@pytest.mark.parametrize("name", [None, "Mack", "Staff"])
def test_no_page_has_a_serious_accessibility_fault(window, name):
    public = ["city/", "rules/", "sign-in/", "link/abc/"]
    every = [address for addresses in ADDRESSES.values() for address in addresses[-1:]]
    desk = [each for each in every if each.startswith("desk/")]
    addresses = {
        None: public,
        "Mack": [each for each in every if each not in (*public, *desk)] + ["assets/", "requests/"],
        "Staff": [*desk, "desk/", "desk/?all=1&order=Mack/1@1", "requests/1/"],
    }
    axe, visitor, found = axe_source(), window(name), []
    for address in addresses[name]:
        visitor.open(address)
        found += visitor.findings(axe)
    assert found == []
