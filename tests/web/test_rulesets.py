"""The rulesets on the seam, through pages that know none of them."""

import re
from datetime import timedelta
from html import unescape
from pathlib import Path
from urllib.parse import quote

import pytest

from influence import config
from influence.cli.tour import Tour
from influence.cycles.ledger import orders, questions
from influence.cycles.ledger.rulesets import SHIPPED
from influence.text.documents import read_document
from influence.web.pages import PAGES
from tests.web.portal import ADDRESSES, Visitor, text_of

WORLD = Path(__file__).parents[2] / "world"


def on_the_web(person, line):
    """Sends an order or an answer by its page. False for any other line."""
    switch, _, rest = line.partition(" ")
    visitor = Visitor(person)
    if switch in ("+influence/add", "+influence/staff"):
        order = orders.read(person.actor, rest, for_staff=switch.endswith("staff"))
        verb = f"{order.game.key} {order.verb.names[0]}{' (staff)' * bool(order.verb.role)}"
        text = order.text.replace("%r", "\n")
        visitor.does(f"act/?verb={quote(verb)}", "give", details=order.words, text=text)
    elif switch == "+cycle/answer":
        tag, _, text = rest.partition("=")
        visitor.does("desk/questions/", "answer", tag=tag, text=text)
    elif switch == "+influence/choose":
        number, _, choice = rest.rpartition("=")
        visitor.does("", "choose", number=number, choice=choice)
    else:
        return False
    return True


@pytest.mark.parametrize("key", SHIPPED)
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

    ruleset = config.ledger_rulesets()[0].ruleset
    assert ruleset.title in Visitor().sees("rules/")
    assert "Clocks" in Visitor().sees("city/")
    journals = ""
    for person in cast.values():
        visitor = Visitor(person)
        assert ruleset.title in visitor.sees("")
        journals += visitor.sees("journal/")
        links = re.findall(r'href="/influence/(act/\?[^"#]+)', visitor.get("act/").content.decode())
        assert len(links) == sum(verb.role <= person.role for verb in ruleset.verbs)
        for link in links if person.role else ():
            assert "Give the order" in visitor.sees(unescape(link))
    assert "2027: " in journals


def test_a_preview_draws_the_odds_and_does_nothing(game):
    tamsin = Visitor(game.load(WORLD / "backing.yaml")["Tamsin"])
    game.staff.does("+influence/staff rarity Guild/Artifact rare")
    page = tamsin.post("act/?verb=backing+requisition", "update", details="Guild/Artifact 1")
    assert "nothing has been done" in text_of(page, 200) and b'class="chance"' in page.content
    assert "Nothing yet" in tamsin.sees("journal/")


def test_a_game_with_no_windows_has_none_of_their_pages(game):
    game.load(WORLD / "backing.yaml")
    staff = Visitor(game.staff)
    there = {name for name in ADDRESSES if PAGES[name].exists()}
    assert not there & {"desk", "graph", "new_order", "assets", "report", "calendar"}
    for name in set(ADDRESSES) - {"note", "request"}:
        assert staff.get(ADDRESSES[name][0]).status_code == (200 if name in there else 404), name
    assert "/influence/" in game.staff.does("+influence/web")
