"""The rulesets on the seam, through pages that know none of them."""

import re
import sys
from datetime import timedelta
from html import unescape
from itertools import islice, product
from pathlib import Path
from urllib.parse import quote

import pytest

from influence.choice import LEDGER
from influence.cli.tour import Tour
from influence.core import config
from influence.cycles.ledger import orders, questions, turns
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import matching
from influence.text import names
from influence.text.documents import read_document
from tests.ledger import question
from tests.ledger.test_every_ruleset import steps_and_lines
from tests.ledger.test_ledger import favours  # noqa: F401
from tests.sample import undone
from tests.web.markup import forms_in
from tests.web.portal import ADDRESSES, PAGES, ROOT, Visitor, offered, text_of

WORLD = Path(__file__).parents[2] / "world"
MANUAL = WORLD.parent / "docs" / "writing-a-ruleset.md"


def answer(visitor, address, text):
    """With the button that says so, or else in the box."""
    head, _, note = text.partition(": ")
    more = head.split()
    button = more[0] if visitor.form(address, more[0]) else "approve"
    if visitor.form(address, text):
        visitor.does(address, text)
    elif form := visitor.form(address, button):
        chosen = {
            k: each for k, box in form.boxes.items() for each in more if each in box["options"]
        }
        numbers = dict(each.split(":") for each in more if ":" in each)
        visitor.does(address, button, text=note, **chosen, **numbers)
    else:
        visitor.does(address, "answer", text=text)


def given(person, visitor, address, order, text):
    """Fills the verb's form in. False if the line is too loose to tell which field is which."""
    turn = turns.reading(order.game, person.actor)
    usage, found = matching.divided(turn, order.game.ruleset.usages(order.verb), order.words)
    if "order" in found:  # a link to an NPC's order opens its form, filled in
        visitor.does(f"{address}&given={quote(order.words)}", "give", text=text)
        return True
    way = order.game.ruleset.usages(order.verb).index(usage)
    forms = [
        each for each in forms_in(visitor.get(address).content.decode()) if "give" in each.buttons
    ]
    assert forms, f"{order} is not offered"
    values = {
        f"{key}_{n}".removesuffix("_1"): each
        for key in found
        for n, each in enumerate(found[key], 1)
    }
    for name, box in forms[way].boxes.items():
        if box["type"] == "select" and name in values:
            values[name] = next(iter(names.matches(values[name], box["options"])), None)
    if None in values.values():
        return False
    text_of(visitor.send(forms[way], "give", **values, text=text), 200)
    return True


def on_the_web(person, line):
    """Sends an order or an answer by its page. False for any other line."""
    switch, _, rest = line.partition(" ")
    visitor = Visitor(person)
    if switch in ("+influence/add", "+influence/staff"):
        order = orders.read(person.actor, rest, for_staff=switch.endswith("staff"))
        verb = f"{order.game.key} {order.verb.names[0]}{' (staff)' * bool(order.verb.role)}"
        text = order.text.replace("%r", "\n")
        return given(person, visitor, f"act/?verb={quote(verb)}", order, text)
    if switch == "+cycle/answer":
        tag, _, text = rest.partition("=")
        answer(visitor, f"desk/questions/?tag={tag[1:]}", text)
    elif switch == "+influence/choose":
        answer(visitor, "", rest.rpartition("=")[2])
    else:
        return False
    return True


@pytest.mark.parametrize("key", LEDGER)
def test_each_ruleset_s_tour_can_be_played_and_read_on_the_web(game, key):
    tour = read_document(WORLD / f"{key}.tour.yaml", Tour)
    game.load(WORLD / f"{key}.yaml", seed=tour.seed)
    tag, cast, sent = "", {}, 0
    for act in tour.acts:
        game.now += timedelta(days=act.days_later)
        game.tick()
        for login, line in (pair for each in act.lines for pair in each.items()):
            person = cast[login] = game[login]
            line = line.strip().replace("{question}", tag)
            if on_the_web(person, line):
                sent += 1
                waiting = questions.on_the_desk(game.staff.actor)
                tag = f"?{waiting[0].tag}" if waiting and "answer" in line else tag
            else:
                tag = [tag, *re.findall(r"(?<=answer )\?[a-z0-9]{5}", person.does(line))][-1]
    assert sent >= 3

    ruleset = config.parts(Chosen)[0].ruleset
    assert ruleset.title in Visitor().sees("rules/")
    assert "Clocks" in Visitor().sees("city/")
    journals = ""
    for person in cast.values():
        visitor = Visitor(person)
        assert ruleset.title in visitor.sees("")
        journals += visitor.sees("journal/")
    assert "2027: " in journals


def test_a_preview_draws_the_odds_and_does_nothing(game):
    tamsin = Visitor(game.load(WORLD / "backing.yaml")["Tamsin"])
    game.staff.does("+influence/staff rarity Guild/Artifact rare")
    page = tamsin.post("act/?verb=backing+requisition", "update", background="Artifact", dots="1")
    assert "nothing has been done" in text_of(page, 200) and b'class="chance"' in page.content
    assert "Nothing yet" in tamsin.sees("journal/")


def test_a_game_with_no_windows_has_none_of_their_pages(game):
    game.load(WORLD / "backing.yaml")
    staff = Visitor(game.staff)
    there = {name for name in ADDRESSES if PAGES[name].exists()}
    assert not there & {"desk", "graph", "new_order", "assets", "report", "calendar"}
    for name in set(ADDRESSES) - {"note", "request", "person"}:
        assert staff.get(ADDRESSES[name][0]).status_code == (200 if name in there else 404), name
    assert "/influence/" in game.staff.does("+influence/web")


def test_the_page_for_orders_opens_on_no_verb_and_lists_only_those_that_can_work(game):
    tamsin = Visitor(game.load(WORLD / "backing.yaml")["Tamsin"])
    assert tamsin.form("act/", "give") is None
    assert "<h1>Give an order" in tamsin.get("act/?verb=backing+requisition").content.decode()
    assert tamsin.form("act/?verb=backing+cancel", "give") is None
    game["Tamsin"].does("+influence/add requisition Guild/Manse 1: A house.")
    assert "Cancel" in tamsin.sees("act/")
    assert "Manse" in tamsin.does("act/?verb=backing+cancel", "give")


def fillings(form):
    """Each way to fill a form in with its lists' own values, small numbers and a word."""

    def values(name, box):
        if "required" not in box:
            return [form.values.get(name)]
        if box["type"] == "select":
            return [each for each in box["options"] if each][:6]
        if box["type"] == "number":
            return [box.get("min", "1"), "3"]
        return ["on" if box["type"] == "checkbox" else "Thing"]

    for each in islice(product(*(values(*pair) for pair in form.boxes.items())), 40):
        yield {name: value for name, value in zip(form.boxes, each, strict=True) if value}


def can_be_sent(visitor, address):
    for form in forms_in(visitor.get(address).content.decode()):
        for values in fillings(form) if "give" in form.buttons else ():
            with undone():
                if visitor.send(form, "give", follow=False, **values).status_code != 422:
                    return True
    return False


def links_on(visitor, address):
    html = unescape(visitor.get(address).content.decode().partition("<main")[2])
    return set(re.findall(rf'href="{ROOT}(act/\?[^"#]*)', html))


@pytest.mark.parametrize("key", LEDGER)
def test_a_player_is_offered_no_verb_that_can_only_be_refused(game, key):
    """Tried for each verb when it is first offered to someone, anywhere in the tour."""
    tried, visitors = {}, {}
    for cast, lines in steps_and_lines(game, key):
        for person in [each for each, _ in lines] or cast:
            name = person.character.name
            visitor = visitors[name] = visitors.get(name) or Visitor(person)
            for link in links_on(visitor, "act/") if not person.role else ():
                if (name, link) not in tried:
                    needs_a_name = link.endswith(("+begin", "+leave"))  # which no list offers
                    tried[name, link] = needs_a_name or can_be_sent(visitor, link)
    assert tried and [each for each, works in tried.items() if not works] == []


@pytest.mark.parametrize(
    ("key", "verb", "line", "values", "sheet"),
    [
        ("tokens", "for", "Watch/lock", {"kind": "money", "tier": "2"}, "+influence Watch"),
        (
            "groups",
            "as",
            "Tollmen/action",
            {"title": "Toll 2 with Dogs", "complexity": "2"},
            "+influence/staff inspect Tollmen",
        ),
    ],
)
def test_an_npc_s_order_has_its_verb_s_own_form(game, key, verb, line, values, sheet):
    game.load(WORLD / f"{key}.yaml")
    staff, start = Visitor(game.staff), f"act/?verb={key}+{verb}+%28staff%29"
    before = game.staff.does(sheet)
    address = f"{start}&given={line}"
    assert address in links_on(staff, start)
    staff.does(address, "give", text="For the bridge.", **values)
    assert before != (after := game.staff.does(sheet)) and values.get("title", "#1") in after
    assert Visitor(game["Wren" if key == "groups" else "Drego"]).get(address).status_code == 404


def test_a_storyteller_who_plays_is_not_shown_an_npc_s_covert_pool(game):
    game.load(WORLD / "tokens.yaml")
    game.staff.does("+influence/staff rank Watch/Criminal/covert 3")
    address = "act/?verb=tokens+for+%28staff%29&given=Watch/lock"
    assert "Criminal/covert" in offered(Visitor(game.staff).get(address), "pool")
    game.staff.does(f"+influence/staff rank {game.storyteller.character.name}/Military/overt 1")
    assert offered(Visitor(game.storyteller).get(address), "pool") == ["Government/overt"]


def test_an_order_that_has_been_settled_is_not_offered_back(game):
    tamsin = Visitor(game.load(WORLD / "backing.yaml")["Tamsin"])
    tamsin.does("act/?verb=backing+requisition", "give", background="Manse", dots="1")
    assert tamsin.form("", "take-back")
    Visitor(game.staff).does("desk/questions/", "common")
    assert tamsin.form("", "take-back") is None


def test_a_character_s_page_leads_to_the_verbs_that_rule_on_them(game):
    game.load(WORLD / "backing.yaml")
    staff = Visitor(game.staff)
    rate = next(each for each in links_on(staff, "desk/people/one/?name=Tamsin") if "rate" in each)
    staff.does(rate, "give", organisation="Guild", backing="5")
    assert "Guild 5" in game["Tamsin"].does("+influence")


def test_a_plan_is_returned_with_a_reason(game):
    dov = game.load(WORLD / "groups.yaml")["Dov"]
    for line in ("action Hunt complexity 1: Eat.", "task 1 power: Run.", "submit"):
        dov.does(f"+influence/add {line}")
    Visitor(game.staff).does(
        f"desk/questions/?tag={question(game.staff, 'Hunt')[1:]}", "return", text="Say where."
    )
    assert "Say where." in dov.does("+influence/report")


def test_a_turn_that_a_later_one_rests_on_has_no_button_to_undo_it(game):
    dov = game.load(WORLD / "groups.yaml")["Dov"]
    for line in ("action Hunt complexity 1: Eat.", "task 1 power: Run."):
        dov.does(f"+influence/add {line}")
    staff = Visitor(game.staff)
    for _ in range(2):
        assert staff.get("desk/turns/").content.count(b'value="undo"') == 1
        staff.does("desk/turns/", "undo")


def test_a_question_is_shown_with_its_plot_notes(game):
    game.load(WORLD / "backing.yaml")["Tamsin"].does("+influence/add requisition Manse 1")
    game.staff.does("+cycle/plot Tamsin=She owes the Watch.")
    assert "She owes the Watch." in Visitor(game.staff).sees("desk/questions/")


def test_the_manual_s_verbs_have_forms(favours):  # noqa: F811
    source = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.S)[1]
    exec(source, vars(sys.modules["favours"]))
    ann, repay = Visitor(favours["Ann"]), "act/?verb=favours+repay"
    favours["Bob"].cannot("+influence/add repay Ann")
    assert ann.form(repay, "give") is None
    for _ in range(2):
        ann.does("act/?verb=favours+beg", "give", text="A seat.")
    assert "You repay Bob" in ann.does(repay, "give", character="Bob")
    favours["Ann"].does("+influence/add repay one to Bob")
    assert "Favours left: 2" in ann.sees("")
