"""The form, note and order parsers refuse or read any text, and a printed form reads back."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from influence.errors import Refusal
from influence.rulesets.v20.reading import assetnotes
from influence.rulesets.v20.reading.forms import layout, printing
from influence.rulesets.v20.rules import aiming, checks, phrases, pools
from influence.rulesets.v20.rules.tables import KINDS
from influence.rulesets.v20.rules.world import Asset, Order
from influence.text.escapes import printable
from tests.forms.reading import DIRECTORY, FORMS, WINDOW, WORLD, parse, read

SAMPLES = [path.read_text() for path in sorted(FORMS.rglob("*.txt")) if path.stem != "habits"]
PIECES = sorted({piece for text in SAMPLES for piece in (*text.split("\n"), *text.split())})
PIECES += ["\n", " ", "| ", "Level: ", "Stats: ", "Wits 3", "Merits: ", "Owl=", " at ", "+", "#1"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=40).map(
    lambda pieces: printable("".join(pieces))
)
AIMS = ["", "Gina", "me", "Shade", "Gina/Resources", "Chantry", "Anarchs", "Jace", "the mayor"]
PLACES = ["", "Port Houston", "Blue Room", "Gina's haven"]


def parse_form(text):
    with suppress(Refusal):
        reading = read(text)
        assert len(reading.orders) + len(reading.held) == len(parse(text).actions)
        assert not checks.legal_and_faulty(reading.world, reading.orders)[1]


def parse_note(text, kind):
    reading = assetnotes.read_note(WORLD, Asset("", "Mack", "New", kind, 0), text)
    assert reading.asset.kind == kind


def parse_order(text, editing):
    blank = Order("", "Mack", "Mack/Jace", "gather", 1)
    with suppress(Refusal):
        assert phrases.read_order(WORLD, DIRECTORY, blank, text, editing=editing).owner == "Mack"


@given(TEXTS, st.sampled_from(SAMPLES), st.integers(0, 600))
def test_a_form_gives_faults_or_legal_orders(text, sample, at):
    parse_form(text)
    parse_form(sample[:at] + text + sample[at:])


@given(TEXTS, st.sampled_from(KINDS))
def test_a_note_is_always_read(text, kind):
    parse_note(text, kind)


@given(TEXTS, st.booleans())
def test_an_order_line_is_read_or_refused(text, editing):
    parse_order(text, editing)
    parse_order(f"Owl=scout {text}", editing)


@st.composite
def orders(draw):
    asset = draw(st.sampled_from(WORLD.assets_of("Mack")))
    action = draw(st.sampled_from([*pools.actions_of(asset, WORLD.rules), None]))
    blank = Order("", "Mack", asset.id, action, draw(st.integers(1, 60)))
    legal = []
    for aim, place in ((aim, place) for aim in AIMS for place in PLACES):
        target, at = aiming.look_up(aim, DIRECTORY), aiming.look_up(place, DIRECTORY)
        with suppress(Refusal):
            legal.append(aiming.settled(WORLD, replace(blank, target=target, at=at)))
    order = draw(st.sampled_from([each for each in legal if is_legal(each)]))
    extras = {
        "influence": draw(st.integers(0, 3)),
        "expertise": draw(st.sampled_from(["", *asset.expertise])),
        "lethal": draw(st.booleans()),
        "standing": draw(st.booleans()),
    }
    for name, value in extras.items():
        order = more if is_legal(more := replace(order, **{name: value})) else order
    text = "\n".join(line.rstrip() for line in draw(TEXTS).split("\n")).strip()
    return replace(order, text=text and f"{text}.")


def is_legal(order):
    return not list(checks.order_faults(WORLD, order, []))


@given(orders())
def test_a_printed_form_reads_back_as_the_same_order(order):
    text = layout.written(printing.filled_in(WORLD, "Mack", WINDOW, [order], DIRECTORY))
    reading = read(text)
    assert (reading.held, [replace(each, choices=()) for each in reading.orders]) == ([], [order])


@pytest.mark.parametrize("text", SAMPLES, ids=range(len(SAMPLES)))
def test_a_kept_form_is_rewritten_without_loss(text):
    form = parse(text)
    assert parse(layout.written(form)) == form
