"""A screen's blocks as HTML. Every string in them is text, and is escaped here."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import zip_longest

from django.utils.safestring import SafeString, mark_safe

from influence import catalog
from influence.text.screens import (
    Block,
    Cell,
    Fields,
    Heading,
    Quote,
    Screen,
    Span,
    Table,
    Text,
    Verbatim,
)

_PHONE_LINE = 50  # characters, with two between columns
_COMMAND = re.compile(r"(?<![\w+])\+[a-z]+(?:/[a-z]+)*")
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")
# The two forms of dice/wording.py, which are drawn here in place of being spelled out.
_ROLL = re.compile(r"((?:[0-9]{1,2} )+)(at difficulty ([0-9]{1,2})\b.*)", re.DOTALL)
_BAR = re.compile(r"[#.]{40} ([<>]?([0-9]{1,3}\.[0-9])%)")


def as_html(blocks: Iterable[Block], level: int = 2) -> SafeString:
    """Each heading begins a section."""
    sections: list[list[str]] = [[]]
    for block in catalog.naming().reword(Screen(list(blocks))).blocks:
        if isinstance(block, Heading):
            sections.append([f"<h{level}>{escape(block.text)}</h{level}>"])
        else:
            sections[-1].append(_block(block))
    filled = filter(None, map("".join, sections))
    return mark_safe("".join(f'<section class="blocks">{html}</section>' for html in filled))


def _block(block: Text | Quote | Verbatim | Fields | Table) -> str:
    match block:
        case Text():
            return _text(block)
        case Quote(text):
            return f"<blockquote>{escape(text)}</blockquote>"
        case Verbatim(text):
            return f"<pre>{escape(text)}</pre>"
        case Fields(rows):
            return _fields(rows)
        case Table():
            return _table(block)


def _text(block: Text) -> str:
    text = _before_any_command(block.text) if block.tone == "hint" else block.text
    if not text:
        return ""
    html = _COMMAND.sub(r"<code>\g<0></code>", escape(text))
    if block.label:
        mark = "\u2022" if block.label == "-" else escape(block.label)
        return f'<p class="{block.tone} hanging"><span>{mark}</span> <span>{html}</span></p>'
    return f'<p class="{block.tone}{" indented" * bool(block.indent)}">{html}</p>'


def _before_any_command(hint: str) -> str:
    """A page has buttons where a screen says what to type next."""
    kept = []
    for sentence in _SENTENCE_END.split(hint):
        if _COMMAND.search(sentence):
            break
        kept.append(sentence)
    return " ".join(kept)


def _fields(rows: Iterable[tuple[str, Cell]]) -> str:
    """A row with no label goes on from the one above."""
    parts: list[str] = []
    for label, cell in rows:
        if label or not parts:
            parts.append(f"<dt>{escape(label.strip())}</dt>")
        parts.append(f"<dd>{_cell(cell)}</dd>")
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
    if roll := _ROLL.fullmatch(text):
        faces = " ".join(_die(int(face), int(roll[3])) for face in roll[1].split())
        return f'<span class="dice">{faces}</span> <span>{escape(roll[2])}</span>'
    if bar := _BAR.fullmatch(text):
        return (
            f'<span class="chance"><svg aria-hidden="true"><rect width="{bar[2]}%" height="100%"/>'
            f"</svg><b>{escape(bar[1])}</b></span>"
        )
    return escape(text) if tone == "plain" else f'<span class="{tone}">{escape(text)}</span>'


def _die(face: int, difficulty: int) -> str:
    kind = "hit" if face >= difficulty else "one" if face == 1 else "miss"
    return f'<span class="die {kind}">{face}</span>'
