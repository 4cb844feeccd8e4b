"""Lays a screen out as lines of toned text, for any line-based client.

Names, dice and commands are shown as their plain text.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from operator import le

from rich.cells import cell_len, chop_cells

from influence.text.escapes import printable
from influence.text.screens import (
    Block,
    Cell,
    Chart,
    Fields,
    Heading,
    Quote,
    Screen,
    Span,
    Table,
    Text,
    Verbatim,
)
from influence.text.words import percent

Line = list[Span]

DEFAULT_WIDTH = 78
_NARROWEST, _WIDEST = 30, 160
_UNWRAPPED = 1_000_000
_COLUMN_GAP = 2
_FULL_BAR = 40


def layout(screen: Screen, width: int = DEFAULT_WIDTH, *, plain: bool = False) -> list[Line]:
    """`plain` suits screen readers: no rules, columns or wrapping."""
    if plain:
        lines = [line for block in screen.blocks for line in _spoken(block)]
        return [[Span(_one_line(screen.title), "title")], *lines] if screen.title else lines
    width = max(_NARROWEST, min(width, _WIDEST))
    lines = [line for block in screen.blocks for line in _drawn(block, width)]
    if screen.title:
        return [*_rule(screen.title, "=", width), *lines, [Span("=" * width, "frame")]]
    return lines


def as_text(screen: Screen, width: int = DEFAULT_WIDTH, *, plain: bool = False) -> str:
    lines = layout(screen, width, plain=plain)
    return "\n".join("".join(span.text for span in line).rstrip() for line in lines)


def _drawn(block: Block, width: int) -> Iterator[Line]:
    match block:
        case Text():
            yield from _paragraph(block, width)
        case Quote():
            yield from _quote(block, " " * block.indent + "  > ", width)
        case Verbatim():
            yield from ([Span(line)] for line in printable(block.text).split("\n"))
        case Heading():
            yield from _rule(block.text, "-", width)
        case Fields():
            margin = max((len(label) for label, _ in block.rows), default=0) + 2
            for label, value in block.rows:
                text, tone = _span(value)
                padded = (f"{label}:" if label else "").ljust(margin - 1)
                yield from _paragraph(Text(text, tone, padded, block.indent), width)
        case Table():
            yield from _table(block, width)
        case Chart():
            bars = [
                (what, f"{'#' * round(chance * _FULL_BAR):.<{_FULL_BAR}} {percent(chance)}")
                for what, chance in block.rows
            ]
            yield from _drawn(Fields(bars), width)


def _spoken(block: Block) -> Iterator[Line]:
    match block:
        case Heading():
            yield [Span(_one_line(block.text), "title")]
        case Quote():
            yield from _quote(block, "Quote: ", _UNWRAPPED)
        case Fields():
            for label, value in block.rows:
                yield [Span(_one_line(": ".join(filter(None, (label, _span(value).text)))))]
        case Table():
            for row in block.rows:
                cells = zip(block.headers, (_span(cell).text for cell in row), strict=True)
                said = (f"{header}: {text}" if header else text for header, text in cells if text)
                yield [Span(_one_line("; ".join(said)))]
        case Chart():
            yield from _spoken(Fields([(what, percent(chance)) for what, chance in block.rows]))
        case Text() if not block.text:
            return
        case _:
            yield from _drawn(block, _UNWRAPPED)


def _paragraph(block: Text, width: int) -> Iterator[Line]:
    margin = " " * block.indent + (f"{printable(block.label)} " if block.label else "")
    blank = " " * len(margin)
    for number, text in enumerate(_wrap(_one_line(block.text), max(width - len(margin), 10))):
        line = [Span(text, block.tone)]
        yield [Span(blank if number else margin, "label"), *line] if margin else line


def _quote(block: Quote, gutter: str, width: int) -> Iterator[Line]:
    for line in printable(block.text).expandtabs(4).split("\n"):
        for text in _wrap(line, width - len(gutter)):
            yield [Span(gutter, "frame"), Span(text)]


def _rule(title: str, mark: str, width: int) -> Iterator[Line]:
    for text in _wrap(_one_line(title), width - 7):
        fill = mark * (width - 4 - _width(text))
        yield [Span(f"{mark * 2} ", "frame"), Span(text, "title"), Span(f" {fill}", "frame")]


def _table(table: Table, width: int) -> Iterator[Line]:
    rows = [[Span(header, "label") for header in table.headers]] if any(table.headers) else []
    rows += [list(map(_cell, row)) for row in table.rows]
    sizes = [[_width(cell.text) for cell in row] for row in rows]
    natural = list(map(max, zip(*sizes, strict=True)))
    widths = _fit(natural, width - _COLUMN_GAP * (len(natural) - 1))
    for row, needed in zip(rows, sizes, strict=True):
        if all(map(le, needed, widths)):
            yield _padded(row, needed, widths)
            continue
        wrapped = [_wrap(cell.text, room) for cell, room in zip(row, widths, strict=True)]
        for texts in zip_longest(*wrapped, fillvalue=""):
            part = [Span(text, cell.tone) for text, cell in zip(texts, row, strict=True)]
            yield _padded(part, list(map(_width, texts)), widths)


def _padded(row: Line, sizes: Sequence[int], widths: Sequence[int]) -> Line:
    cells = zip(row[:-1], sizes, widths, strict=False)
    line = [
        Span(text + " " * (room + _COLUMN_GAP - size), tone) for (text, tone), size, room in cells
    ]
    return [*line, row[-1]]


def _cell(cell: Cell) -> Span:
    return Span(_one_line(cell)) if isinstance(cell, str) else Span(_one_line(cell.text), cell.tone)


def _fit(natural: Sequence[int], room: int) -> list[int]:
    """Narrow columns keep their width, and the wide ones share what is left."""
    widths = list(natural)
    narrowest_first = sorted(range(len(widths)), key=widths.__getitem__)
    for done, column in enumerate(narrowest_first):
        widths[column] = min(widths[column], max(room // (len(widths) - done), 2))
        room -= widths[column]
    return widths


def _wrap(line: str, width: int) -> list[str]:
    """Breaks at spaces, by terminal cells, which `textwrap` cannot count."""
    if _width(line) <= width:
        return [line]
    lines: list[str] = []
    current: list[str] = []
    used = -1
    measure: Callable[[str], int] = len if line.isascii() else _width
    for word in line.split(" "):
        for piece in chop_cells(word, width) if measure(word) > width else (word,):
            needed = 1 + measure(piece)
            if used + needed > width:
                lines.append(" ".join(current).rstrip())
                current, used = [], -1
            if piece or current or not lines:
                current.append(piece)
                used += needed
    return [*lines, " ".join(current)] if current else lines


def _width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def _one_line(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    return printable(text).replace("\n", " ").replace("\t", " ")


def _span(cell: Cell) -> Span:
    return Span(cell) if isinstance(cell, str) else cell
