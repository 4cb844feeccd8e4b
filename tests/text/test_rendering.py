"""Users' text stays text, from the typed line to each layout."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from influence.text.escapes import as_typed, expand, printable
from influence.text.layout import as_text
from influence.text.screens import Fields, Heading, Quote, Screen, Table, Text

MARKUP = ["|r", "|n", "|/", "|lclook|ltx|le", "{r", "{name}", "$You()", "%r", "%%", "%cr", "%"]
MARKUP += ["\x1b[31m", "\x07", "\r", "\n", "\t", " ", "\u202e", "<b>", "&amp;", "=", "/", "漢"]
TEXTS = st.lists(st.sampled_from(MARKUP) | st.text(max_size=8), max_size=30).map("".join)
LAYOUTS = [{"width": 30}, {"width": 78}, {"width": 160}, {"plain": True}]


def letters(text):
    return "".join(printable(text).split())


def quoted_in(rendered):
    gutters = ("  >", "Quote:")
    lines = rendered.split("\n")
    return "".join(line[len(g) :] for line in lines for g in gutters if line.startswith(g))


@given(TEXTS)
def test_escaping_is_undone_exactly(text):
    assert expand(as_typed(printable(text))) == printable(text)


@given(TEXTS, st.sampled_from(LAYOUTS))
def test_a_quote_keeps_every_letter_behind_its_gutter(text, options):
    rendered = as_text(Screen([Quote(text)]), **options)
    assert letters(quoted_in(rendered)) == letters(text)


@given(TEXTS, st.integers(30, 160))
def test_every_block_fits_the_width_and_holds_no_control_code(text, width):
    blocks = [Text(text), Quote(text), Heading(text), Fields([("Title", text)])]
    rendered = as_text(Screen([*blocks, Table(["No", "Title"], [["1", text]])], text), width)
    assert rendered == printable(rendered)
    assert max(map(cell_len, rendered.split("\n"))) <= width


@given(TEXTS)
def test_only_a_quote_can_start_a_new_line(text):
    blocks = [Text(f"x{text}"), Heading(text), Fields([("A", text)]), Table(["B"], [[f"x{text}"]])]
    assert as_text(Screen(blocks), plain=True).count("\n") == len(blocks) - 1


@pytest.fixture
def shown(game):
    numbers = iter(range(1, 10_000))

    def by_note_and_request(text):
        number = next(numbers)
        author, typed = game[f"Author{number}"], as_typed(text)
        author.screen(f"+note/add Plan={typed}")
        author.screen(f"+request Plan={typed}")
        lines = (f"+note Author{number}/Plan", f"+job {number}")
        return [game.storyteller.screen(line) for line in lines]

    return by_note_and_request


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(text=TEXTS.map(lambda text: printable(f"<{text}>")))
def test_any_text_survives_a_note_and_a_request_to_each_layout(shown, text):
    for screen in shown(text):
        assert [block.text for block in screen.blocks if isinstance(block, Quote)] == [text]
        for options in LAYOUTS:
            assert letters(quoted_in(as_text(screen, **options))) == letters(text)
