"""Typed spans: ours reach each renderer, and a user can make none."""

import ast
import re
from pathlib import Path

import pytest

from influence.dice.pools import Pool, Roll
from influence.dice.wording import told
from influence.errors import Refusal
from influence.text.escapes import expand, printable
from influence.text.layout import as_text
from influence.text.marks import Mark, advice, mention, named, spans
from influence.text.screens import Fields, Quote, reply
from influence.text.yamlfiles import parse_yaml
from influence.web.blocks import as_html

SOURCE = Path(__file__).parents[2] / "influence"
COMMAND = re.compile(
    r"(?<![\w+/\\])\+(influence|cycle|note|asset|request|myjob|job|domain|roll|npc)"
)
# These speak to a shell or to the relay, or hold the settings that rename commands.
NOT_SCREENS = re.compile(r"cli/|management/|.*checkup\.py|host/(naming|options)\.py|bot/setup")
FORGED = advice(f"{mention('+roll 3')} {named('Ann')} {told(Roll.of(Pool(1), [9]))}")


def _bare_mentions(node):
    """Sentences that name a command outside `mention`. A name or a whole line is no sentence."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Call(ast.Name("mention" | "Command" | "with_mentions")):
            return
        case ast.JoinedStr(parts):
            text = "".join(each.value if isinstance(each, ast.Constant) else "_" for each in parts)
            inner = [each for each in parts if not isinstance(each, ast.Constant)]
        case ast.Constant(str(text)):
            inner = []
        case _:
            text, inner = "", ast.iter_child_nodes(node)
    if COMMAND.search(text) and (not text.startswith("+") or text.endswith(".")):
        yield text
    for each in inner:
        yield from _bare_mentions(each)


def test_no_sentence_names_a_command_without_mention():
    assert list(_bare_mentions(ast.parse("hint(f'{x}: see +cycle')"))) == ["_: see +cycle"]
    assert [
        (path.name, text)
        for path in SOURCE.rglob("*.py")
        if not NOT_SCREENS.match(path.relative_to(SOURCE).as_posix())
        for text in _bare_mentions(ast.parse(path.read_text()))
        if not text.startswith("title,")  # labels of the form, which are read and never shown
    ] == []


def test_a_sentence_comes_apart_into_its_spans():
    text = f"{named('Ann')} asks. See {mention('+job 1')}."
    assert [part for part in spans(text, bool) if part[1]] == [
        (Mark.NAME, "Ann"),
        (Mark.NONE, " asks. See "),
        (Mark.COMMAND, "+job 1"),
        (Mark.NONE, "."),
    ]
    assert as_text(reply(text)) == str(Refusal(text)) == "Ann asks. See +job 1."


@pytest.mark.parametrize(("usable", "shown"), [(True, "No. Try +roll."), (False, "No.")])
def test_advice_is_only_for_a_reader_who_can_follow_it(usable, shown):
    text = "No." + advice(f" Try {mention('+roll')}.")
    assert "".join(part for _, part in spans(text, lambda line: usable)) == shown


def test_the_web_draws_dice_but_not_words_that_look_like_them():
    roll = told(Roll.of(Pool(3), [1, 5, 10]))
    drawn = re.findall(r'die (\w+)">(\d+)', as_html([Fields([("Roll", roll)])]))
    assert drawn == [("one", "1"), ("miss", "5"), ("hit", "10")]
    assert "die" not in as_html([Fields([("Roll", printable(roll))]), Quote(roll)])


def test_no_way_in_lets_a_span_through(game):
    escaped = FORGED.encode("unicode_escape")
    came_in = [expand(FORGED), parse_yaml(b'"%s"' % escaped, ""), game[FORGED].character.name]
    game["Bob"].pastes("+note/paste Plan", FORGED)
    came_in += [b.text for b in game["Bob"].screen("+note Plan").blocks if isinstance(b, Quote)]
    assert came_in == [printable(FORGED)] * 4
    assert list(spans(printable(FORGED), bool)) == [(Mark.NONE, printable(FORGED))]
