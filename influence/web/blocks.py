"""A screen's blocks as HTML. Every string in them is text, and is escaped here."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape
from itertools import starmap, zip_longest

from django.utils.safestring import SafeString, mark_safe

from influence import catalog
from influence.text.escapes import printable
from influence.text.marks import Mark, spans
from influence.text.screens import (
    Block,
    Cell,
    Chart,
    Fields,
    Heading,
    Quote,
    Span,
    Table,
    Text,
    Verbatim,
)
from influence.text.words import percent
from influence.web import mentions

_PHONE_LINE = 50  # characters, with two between columns
_DICE = {Mark.HIT: "hit", Mark.MISS: "miss", Mark.ONE: "one"}


def as_html(blocks: Iterable[Block], level: int = 2) -> SafeString:
    """Each heading begins a section."""
    sections: list[list[str]] = [[]]
    for block in blocks:
        if isinstance(block, Heading):
            sections.append([f"<h{level}>{words(block.text)}</h{level}>"])
        else:
            sections[-1].append(_block(block))
    filled = filter(None, map("".join, sections))
    return mark_safe("".join(f'<section class="blocks">{html}</section>' for html in filled))


def _block(block: Text | Quote | Verbatim | Fields | Table | Chart) -> str:
    match block:
        case Text():
            return _text(block)
        case Quote(text):
            return f"<blockquote>{escape(printable(text))}</blockquote>"
        case Verbatim(text):
            return f"<pre>{escape(_verbatim(text))}</pre>"
        case Fields(rows):
            return _fields((label, _cell(cell)) for label, cell in rows)
        case Chart(chances):
            return _fields((what, _chance(chance)) for what, chance in chances)
        case Table():
            return _table(block)


def words(text: str) -> SafeString:
    """One of our sentences, with its spans drawn."""
    return mark_safe("".join(starmap(_span, spans(text, mentions.leads_on))))


def prose(text: str) -> str:
    """The plain words of a sentence, for where there can be no link."""
    parts = spans(text, lambda line: False)
    return "".join(part for mark, part in parts if mark is not Mark.COMMAND)


def _span(mark: Mark, text: str) -> str:
    if mark is Mark.COMMAND:
        return _mention(text)
    if mark is Mark.NAME:
        return f"<bdi>{escape(text)}</bdi>"
    return f'<span class="die {_DICE[mark]}">{escape(text)}</span>' if mark else escape(text)


def _mention(line: str) -> str:
    link = mentions.link(line)
    if link is None:
        return f"<code>{escape(catalog.naming().spell_line(line) or line)}</code>"
    if not link.address:
        return f"<b>{escape(link.label)}</b>"
    return f'<a class="go" href="{escape(link.address)}">{escape(link.label)}</a>'


def _verbatim(text: str) -> str:
    """Of a line to retype, a page needs only the user's own part."""
    parts = spans(text, bool)
    return "".join(
        mentions.arguments(part) if mark is Mark.COMMAND else part for mark, part in parts
    )


def _text(block: Text) -> str:
    if not (html := words(block.text)):
        return ""
    if block.label:
        mark = "\u2022" if block.label == "-" else escape(block.label)
        return f'<p class="{block.tone} hanging"><span>{mark}</span> <span>{html}</span></p>'
    return f'<p class="{block.tone}{" indented" * bool(block.indent)}">{html}</p>'


def _chance(chance: Fraction) -> str:
    return (
        f'<span class="chance"><svg aria-hidden="true"><rect width="{float(chance):.1%}" '
        f'height="100%"/></svg><b>{escape(percent(chance))}</b></span>'
    )


def _fields(rows: Iterable[tuple[str, str]]) -> str:
    """A row with no label goes on from the one above."""
    parts: list[str] = []
    for label, html in rows:
        if label or not parts:
            parts.append(f"<dt>{escape(label.strip())}</dt>")
        parts.append(f"<dd>{html}</dd>")
    return f"<dl>{''.join(parts)}</dl>" if parts else ""


def _table(table: Table) -> str:
    head = "".join(
        f'<th scope="col">{escape(each)}</th>' if each else "<td></td>" for each in table.headers
    )
    body = "".join(f"<tr>{_row(table.headers, row)}</tr>" for row in table.rows)
    head = f"<thead><tr>{head}</tr></thead>" if any(table.headers) else ""
    kind = ' class="wordy"' * any(
        _length(row) > _PHONE_LINE for row in (table.headers, *table.rows)
    )
    whole = f"<table{kind}>{head}<tbody>{body}</tbody></table>"
    return f'<div class="scroll" tabindex="0">{whole}</div>'


def _row(headers: Sequence[str], row: Sequence[Cell]) -> str:
    """Each cell knows its header, for a phone, where a wordy table's rows are stacked."""
    cells = zip_longest(headers, row, fillvalue="")
    return "".join(
        f'<td data-label="{escape(header)}">{_cell(cell)}</td>' for header, cell in cells
    )


def _length(row: Sequence[Cell]) -> int:
    return sum(len(cell.text if isinstance(cell, Span) else cell) + 2 for cell in row)


def _cell(cell: Cell) -> str:
    text, tone = cell if isinstance(cell, Span) else Span(cell)
    return words(text) if tone == "plain" else f'<span class="{tone}">{words(text)}</span>'
