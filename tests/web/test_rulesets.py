"""The rulesets on the seam, through pages that know none of them."""

import re
from datetime import timedelta
from pathlib import Path
from urllib.parse import quote

import pytest

from influence.choice import LEDGER
from influence.cli.tour import Tour
from influence.core import config
from influence.cycles.ledger import orders, questions
from influence.cycles.ledger.rulesets import Chosen
from influence.cycles.seam import matching
from influence.text import names
from influence.text.documents import read_document
from tests.web.portal import ADDRESSES, PAGES, Visitor, text_of

WORLD = Path(__file__).parents[2] / "world"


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


def given(visitor, address, order, text):
    """Fills the verb's form in. False if the line is too loose to tell which field is which."""
    form, usage = visitor.form(address, "give"), order.game.ruleset.usages(order.verb)[0]
    values = matching.in_order(usage, order.words)
    for name, box in form.boxes.items():
        if box["type"] == "select" and name in values:
            values[name] = next(iter(names.matches(values[name], box["options"])), None)
    if None in values.values() or bool(values) != bool(order.words):
        return False
    text_of(visitor.send(form, "give", **values, text=text), 200)
    return True


def on_the_web(person, line):
    """Sends an order or an answer by its page. False for any other line."""
    switch, _, rest = line.partition(" ")
    visitor = Visitor(person)
    if switch in ("+influence/add", "+influence/staff"):
        order = orders.read(person.actor, rest, for_staff=switch.endswith("staff"))
        verb = f"{order.game.key} {order.verb.names[0]}{' (staff)' * bool(order.verb.role)}"
        text = order.text.replace("%r", "\n")
        return given(visitor, f"act/?verb={quote(verb)}", order, text)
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
    assert tamsin.form("act/?verb=backing+cancel", "give") is None
    game["Tamsin"].does("+influence/add requisition Guild/Manse 1: A house.")
    assert "Cancel" in tamsin.sees("act/")
    assert "Manse" in tamsin.does("act/?verb=backing+cancel", "give")
