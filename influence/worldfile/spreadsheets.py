"""CSV, as spreadsheets save and open it."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from influence.core import limits
from influence.errors import Refusal
from influence.text.escapes import printable

# A spreadsheet would run a cell that starts with one of these. An apostrophe in front stops it.
_ACTIVE = ("=", "+", "-", "@", "\t", "\r", "\n", "'", "\uff1d", "\uff0b", "\uff0d", "\uff20")

Row = tuple[int, list[str]]  # its number, as a spreadsheet shows it, and its cells


def read_table(path: Path, encoding: str, landmarks: Sequence[str]) -> list[Row]:
    """The rows that are not empty, from the first that has a cell named in `landmarks`."""
    text = _text(path, encoding)
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
        rows: list[Row] = []
        try:
            for number, raw in enumerate(reader, 1):
                cells = [_plain(cell) for cell in raw]
                is_header = len(cells) > 1 and any(cell.lower() in landmarks for cell in cells)
                if any(cells) and (rows or is_header):
                    rows.append((number, cells))
        except csv.Error as error:
            if rows:
                raise Refusal(
                    f"{path}, after row {rows[-1][0]}: {error}. Check its double quotes."
                ) from None
        if rows:
            return rows
    raise Refusal(
        f"{path} has no row of headings. Add one, with {landmarks[0].title()} and at least one "
        "more column; `influence export roster.csv` writes an example."
    )


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """The bytes start with a byte order mark, which tells Excel that they are UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([_inert(str(c)) for c in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _text(path: Path, encoding: str) -> str:
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise Refusal(f"{path} is over the limit of {limits.FILE_BYTES:,} bytes. Split it up.")
        return path.read_bytes().decode(encoding).removeprefix("\ufeff")
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except LookupError:
        raise Refusal(f"There is no encoding called {encoding}. Try cp1252 or utf-16.") from None
    except UnicodeError:
        raise Refusal(
            f'{path} is not {encoding} text. Save it as "CSV UTF-8", or say what it is, as in '
            "--encoding cp1252 or --encoding utf-16."
        ) from None


def _plain(cell: str) -> str:
    cell = printable(cell).strip()
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_ACTIVE) else cell


def _inert(cell: str) -> str:
    cell = cell.strip()
    return f"'{cell}" if cell.startswith(_ACTIVE) else cell
