"""The portal of a real game, in a real browser. The tests share the game, and run in order."""

import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest
import yaml
from playwright.sync_api import expect

from influence.choice import LEDGER
from influence.rulesets.groups.rules.state import NEEDED_DETAILS
from tests.e2e.conftest import module_games, templates  # noqa: F401
from tests.e2e.harness import eventually
from tests.web.browser import DESKTOP, PHONE, Window, axe, chromium
from tests.web.portal import ADDRESSES, WORLD

ANSWER = "She meets a man in a <grey> coat."


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def live(browser, module_games, tmp_path_factory):  # noqa: F811
    world = yaml.safe_load(WORLD.read_text())
    world["rules"] = {"rulesets": ["v20", *LEDGER]}
    world["characters"]["Mack"]["stats"] |= {"Retainers": 1}
    standing = {"character": "Mack", "organisation": "Guild", "backing": 3}
    world["state"] = {"backing": {"records": {"standing": [standing]}}}
    path = tmp_path_factory.mktemp("world") / "world.yaml"
    path.write_text(yaml.dump(world, sort_keys=False))
    game = module_games.new(world=path, settings="LOGIN_THROTTLE_LIMIT = 5\n").start()
    mack, staff = game.login("Mack"), game.login("Staff")
    mack.send("+request Rent=Is it due?")
    mack.send("+note/add Haven=A basement. It is dry.")
    staff.send("+note/approve Mack/Haven")
    mack.send("+note/edit Haven=A basement. It floods.")
    mack.send("+influence/add requisition Guild/Manse 1: A house.")
    staff.send("+assets/state Gina/Shade=disabled until 1 June")
    staff.send("+project/start Mack/Museum=12: A seat on the board.")
    game.mack, game.staff = mack, staff
    yield game
    # Not the Portal's log, where Evennia's proxy reports any request that a browser abandons.
    assert "Traceback" not in (game.folder / "logs" / "server.log").read_text()


@pytest.fixture(scope="module")
def signed_in():
    """By name, the windows that tests share. They close with the browser."""
    return {}


@pytest.fixture
def window(browser, live, signed_in):
    """Someone's usual window. With no name, or with options, a new one for this test alone."""
    own = []

    def open_one(name=None, viewport=DESKTOP, **options):
        if options or not name:
            own.append(Window(browser, live, viewport=viewport, **options))
            return own[-1].sign_in(name) if name else own[-1]
        if name not in signed_in:
            signed_in[name] = Window(browser, live).sign_in(name)
        signed_in[name].page.set_viewport_size(viewport)
        return signed_in[name]

    yield open_one
    faults = [fault for each in (*own, *signed_in.values()) for fault in each.faults]
    for each in own:
        each.context.close()
    for each in signed_in.values():
        each.faults.clear()
    assert faults == []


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
    page.keyboard.press("a")
    page.keyboard.type(ANSWER)  # a ruling of one's own must not make this draft stale
    page.keyboard.press("Escape")
    page.keyboard.press("r")
    page.keyboard.type("2")
    page.once("dialog", lambda question: question.dismiss())  # about the ruling, not yet sent
    page.get_by_role("button", name="Answer, and go on").click()
    page.get_by_label("Difficulty").focus()
    staff.key("Control+Enter")
    expect(page.locator("#open")).to_contain_text("at difficulty 2")
    page.keyboard.press("a")
    staff.key("Control+Enter")
    expect(page.get_by_role("status")).to_contain_text("Answered Mack/Jace")

    staff.open("desk/calendar/")
    page.once("dialog", lambda question: question.accept())
    staff.press("Publish")
    live.mack.wait_for("+influence/report")
    assert ANSWER in live.mack.send("+influence/report")


def test_a_draft_survives_a_closed_tab_until_it_is_saved_or_its_writer_signs_out(window):
    mack = window("Mack", java_script_enabled=True)  # its own, since it signs out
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


@pytest.fixture
def phones(window):
    """Mack's and Staff's."""
    return window("Mack", viewport=PHONE), window("Staff", viewport=PHONE)


def answered(staff, about, button, **fields):
    staff.open("desk/questions/")
    staff.follow(about)
    return staff.sends(button, **fields)


def test_v20_on_a_phone(live, phones):
    mack, staff = phones
    mack.open("assets/new/retainer/")
    mack.page.get_by_label("Wits", exact=True).fill("9")
    mack.page.keyboard.press("Tab")
    expect(mack.page.locator("#as-read")).to_contain_text("Lower Wits 9")
    assert "awaits approval" in mack.sends("Send for approval", title="Manny", **{"trait:Wits": 2})
    staff.open("desk/approvals/")
    staff.follow("Manny")
    assert "Approved" in staff.sends("Approve")
    mack.open("orders/new/?asset=Manny")
    assert "Added" in mack.sends("Save the order", text="Ask about the rent.")


def test_backing_on_a_phone(phones):
    mack, staff = phones
    mack.open("act/?verb=backing requisition#open")
    mack.sends("Preview the cost and odds", background="Command", dots=4, text="A troop.")
    assert "waits" in mack.sends("Give the order")
    assert mack.page.go_back().ok
    refused = mack.orders("backing requisition", background="Command", dots=4, text="Another.")
    assert "still waits" in refused and "422" in mack.faults.pop()
    expect(mack.page.get_by_label("Purpose")).to_have_value("Another.")
    assert "Answered" in answered(staff, "Command", "Common")
    expect(mack.open("journal/").locator("main")).to_contain_text("Command 4")


def test_a_ten_stays_on_one_line_in_large_text(phones):
    page = phones[0].open("reports/?cycle=1")
    heights = page.evaluate(
        """() => {
            document.documentElement.style.fontSize = "250%";
            const dice = [...document.querySelectorAll(".die")];
            dice.forEach((die, at) => (die.textContent = at % 2 ? "10" : "7"));
            return dice.map((die) => [die.offsetHeight, die.scrollWidth > die.clientWidth]);
        }"""
    )
    assert len(heights) > 1 and heights == [[heights[0][0], False]] * len(heights)


def test_periphery_on_a_phone(phones):
    mack, staff = phones
    staff.orders("periphery event (staff)", title="The Harbor Bill", goal=8)
    staff.orders("periphery points (staff)", character="Mack", sphere="Labor", points=2)
    mack.orders("periphery boost", points=2, text="The harbor means jobs.")
    assert "As a complex action" in answered(staff, "Harbor", "Approve", weight="complex")
    assert "It has ended" in mack.orders("periphery demobilize")


def test_tokens_on_a_phone(phones):
    mack, staff = phones
    staff.orders("tokens rank (staff)", character="Mack", pool="Military/overt", rank=5)
    locked = mack.orders("tokens lock", kind="money", tier=3, text="A cuirass.")
    assert "2 of 5" in locked
    mack.open("")
    assert "Undone" in mack.sends("Take back your last order")


def test_groups_on_a_phone(live, window, phones):
    (mack, staff), gina = phones, window("Gina", viewport=PHONE)
    ratings = {"power": 3, "finesse": 4, "resistance": 2}
    mack.orders("groups found", name="Ash Choir", sort="cult", text="Exiles.", **ratings)
    mack.page.get_by_text("Menu", exact=True).click()
    expect(mack.page.get_by_role("link", name="Rules")).to_be_in_viewport()
    mack.follow("Dashboard")
    mack.follow("Invite")
    mack.sends("Give the order", character="Gina")
    gina.open("")
    gina.follow("Join")
    gina.sends("Give the order")
    mack.orders("groups merits", merit="Temple", dots=4, merit_2="Allies", dots_2=4)
    mack.orders("groups rites", rite="A", dots=1, rite_2="B", dots_2=2, rite_3="C", dots_3=3)
    mack.orders("groups detail", field=NEEDED_DETAILS[1], text="So it is.")
    for field in NEEDED_DETAILS[2:]:
        live.mack.send(f"+influence/add detail {field}: So it is.")
    mack.open("")
    with mack.page.expect_navigation():
        mack.page.locator("p", has_text="It is ready").get_by_role("link").click()
    mack.sends("Give the order")
    answered(staff, "Ash Choir", "Approve")
    assert "Drafted" in mack.orders(
        "groups action", title="The Lease", complexity=1, text="Own it."
    )
    mack.follow("Task")
    assert "Task 1" in mack.sends("Give the order", attribute="finesse", text="Find the deed.")


def test_a_double_click_files_one_request(window):
    """With no script to stop it, both clicks reach the server."""
    mack = window("Mack", java_script_enabled=False)
    page = mack.open("requests/")
    page.get_by_label("Title").fill("Twice")
    page.get_by_label("Text").fill("Only once, please.")
    page.get_by_role("button", name="File the request").dblclick(delay=5)
    expect(page.get_by_role("link", name="Twice")).to_have_count(1)
    expect(mack.open("requests/").get_by_role("link", name="Twice")).to_have_count(1)


def test_a_restored_draft_cannot_replace_a_colleague_s_answer_unseen(live, window):
    staff, case = window("Staff"), "desk/?order=Mack/Owl@2"
    staff.open(case).get_by_label("What Mack reads").fill("Mine.")
    live.login("Storyteller").send("+cycle/answer Mack/Owl@2=Theirs.")
    expect(staff.open(case).locator("blockquote", has_text="Theirs.")).to_be_visible()
    assert "Nothing was done" in staff.sends("Answer") and "422" in staff.faults.pop()
    expect(staff.page.get_by_label("What Mack reads")).to_have_value("Mine.")


def test_the_scheduler_leaves_a_held_cycle_until_it_is_released(live, window):
    def stage():
        return staff.open("desk/calendar/").locator("[aria-current=step]").inner_text()

    staff = window("Staff", viewport=PHONE)
    staff.open("desk/calendar/")
    staff.sends("Put it on hold")
    live.wait(days=30)
    eventually(lambda: stage() == "Closed", "the window to close")
    live.wait(days=1)
    live.staff.send("+cycle")
    staff.page.wait_for_timeout(2000)  # two of the scheduler's polls
    assert stage() == "Closed"
    staff.sends("Take it off hold")
    eventually(lambda: stage() == "Draft", "the roll")


def test_a_link_signs_one_browser_in_once(live, window):
    """Only a softcode game's players are given links, so this one is put in the database."""
    row = (sha256(b"once").hexdigest(), 2**55)  # microseconds since 1970
    with closing(sqlite3.connect(live.folder / "game.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO influence_weblink (character_id, digest, role, is_owner, expires) "
            "SELECT id, ?, 0, 0, ? FROM influence_character WHERE name = 'Gina'",
            row,
        )
    first, second = window(viewport=PHONE), window(viewport=PHONE)
    for each in (first, second):
        each.open("link/once/")
    first.press("Continue")
    expect(first.page.get_by_role("heading", level=1)).to_have_text("Gina's influence")
    assert "has been used" in second.sends("Continue") and "422" in second.faults.pop()


@pytest.mark.parametrize("name", [None, "Mack", "Staff"])
def test_no_page_has_a_serious_accessibility_fault(live, window, name):
    live.mack.send("+influence/add Owl=counterintel")  # so that order 1 exists
    public = ["city/", "rules/", "sign-in/", "link/abc/"]
    every = [address for addresses in ADDRESSES.values() for address in addresses[-1:]]
    desk = [each for each in every if each.startswith("desk/")]
    addresses = {
        None: public,
        "Mack": [each for each in every if each not in (*public, *desk)] + ["assets/", "requests/"],
        "Staff": [*desk, "desk/", "desk/?all=1&order=Mack/1@1", "requests/1/"],
    }
    visitor, found = window(name), []
    visitor.context.add_init_script(path=axe())
    for address in addresses[name]:
        visitor.open(address)
        found += visitor.findings()
    assert found == []


def test_wrong_passwords_shut_the_door(live, window):
    """Last, since it shuts it on this whole machine."""
    visitor = window(viewport=PHONE)
    visitor.open("sign-in/")
    replies = [visitor.sends("Sign in", name="Mack", password="a guess") for _ in range(6)]
    assert "incorrect" in replies[0] and "Too many" in replies[-1]
    assert "Too many" in visitor.sends("Sign in", password=live.password)
    assert all("422" in each for each in visitor.faults)
    visitor.faults.clear()
