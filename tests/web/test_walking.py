"""What must hold of every page and form, in every ruleset, including those that are added later."""

import re
from pathlib import Path

import pytest

from influence.choice import LEDGER
from influence.cli.tour import Tour
from influence.text.documents import read_document
from influence.text.escapes import printable
from tests.cycles.test_resolving import everything
from tests.sample import undone
from tests.web import walking
from tests.web.markup import forms_in
from tests.web.portal import Visitor, sample, text_of
from tests.web.walking import WORDS

WORLDS = Path(__file__).parents[2] / "world"
SYNTAX = re.compile(r".{0,40}(?:(?<![\w+])\+[a-z]{3,}| /[a-z]{3,}\b|[=/\[]<[a-z]|> <[a-z]).{0,40}")
# Looking at a page marks things as read, and a form that acts is remembered.
BOOKKEEPING = ("NoteReading", "RequestReader", "SentForm")


# The pages whose forms depend on the ruleset. The rest are sent in the V20 game alone.
LEDGER_PAGES = ("home", "act", "journal", "questions", "turns", "person", "corrections")


def state():
    return {table: rows for table, rows in everything().items() if table not in BOOKKEEPING}


@pytest.fixture
def visitors(game, key):
    """A player and staff, in a game with something on each page."""
    if key == "v20":
        sample(game).house_rules("rulesets: [v20]")
        game["Mack"].does("+request Help=Is the docks' rent due?")
        return Visitor(game["Mack"]), Visitor(game.staff)
    tour = read_document(WORLDS / f"{key}.tour.yaml", Tour)
    game.load(WORLDS / f"{key}.yaml", seed=tour.seed)
    lines = [pair for each in tour.acts[0].lines for pair in each.items()]
    for login, line in lines:
        game[login].screen(line.strip())
    player = next(game[login] for login, _ in lines if not game[login].role)
    return Visitor(player), Visitor(game.staff)


def gives_back(refused):
    text_of(refused, 422)
    return WORDS.encode() in refused.content


def asks(refused):
    """Whether the refusal came with a button to go ahead."""
    return re.search(rb'value="[\w-]+-(now|anyway)"', refused.content)


def commands_in(response):
    html = response if isinstance(response, str) else response.content.decode()
    assert printable(html) == html, "a span's codes were not drawn"
    words = re.sub(r"<[^>]*>", " ", html).replace("&lt;", "<").replace("&gt;", ">")
    return SYNTAX.findall(words)


@pytest.mark.parametrize("key", ["v20", *LEDGER])
def test_no_page_shows_a_command_and_every_form_acts_once_on_what_it_showed(visitors, key):
    commands, acted = [], 0
    for visitor in visitors:
        found = walking.pages(visitor)
        commands += [(at, each) for at, html in found.items() for each in commands_in(html)]
        forms = [form for html in found.values() for form in forms_in(html)]
        assert all(form.values["csrfmiddlewaretoken"] for form in forms)
        if key != "v20":
            found = {at: html for at, html in found.items() if walking.name_of(at) in LEDGER_PAGES}
        before = state()
        for form, button, filled in walking.buttons(found):
            where, has_words = (form.address, button), any(WORDS in str(v) for v in filled.values())
            with undone():
                for stale in ({"stamp": "of another day"}, {"form": "about another thing"}):
                    refused = visitor.send(form, button, **filled | stale)
                    assert gives_back(refused) == has_words, where
                assert state() == before, where

                first = visitor.send(form, button, **filled)
                commands += [(where, each) for each in commands_in(first)]
                if first.status_code != 200:
                    assert gives_back(first) == has_words, where
                    assert form.boxes or asks(first), f"{where} was offered, and refused"
                    continue
                once = state()
                second = visitor.send(form, button, follow=False, **filled)
                assert (second["Location"], second.status_code) == first.redirect_chain[0]
                assert state() == once, where
                acted += once != before
    assert not commands, "\n".join(map(str, commands))
    assert acted >= 5
