"""Queries whose SQL is written once. Django takes far longer to write one than SQLite to run it.

Use it for the few look-ups that most commands make:

    @prepared
    def _notes_of(owner: int) -> QuerySet[Note]:
        return Note.objects.filter(character_id=owner)

`_notes_of(3)` is then a list. The body sees placeholders, so it may only hand its arguments to
filters (a collection to `__in`), and test them for None, True, False or being empty.
It returns whole rows of one table, or a `values_list` of tuples.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from influence.columns import InstantField

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

# An argument that is passed as it is, or the number of values that it holds.
_Shape = tuple[bool | None] | int

_stored = InstantField().get_prep_value  # leaves anything but a datetime alone


@dataclass(frozen=True)
class _Slot:
    position: int


def prepared(build: Callable[Arguments, "QuerySet[Any, Row]"]) -> Callable[Arguments, list[Row]]:
    @lru_cache(maxsize=64)
    def statement(shapes: tuple[_Shape, ...]) -> Callable[[list[object]], list[Row]]:
        slots = map(_Slot, count())
        query: Any = build
        return _compiled(query(*(_placeholder(shape, slots) for shape in shapes)))

    def run(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> list[Row]:
        assert not keywords, "pass a prepared query's arguments by position"
        shapes: list[_Shape] = []
        values: list[object] = []
        for argument in arguments:
            if argument is None or isinstance(argument, bool):
                shapes.append((argument,))
            elif isinstance(argument, Collection) and not isinstance(argument, str):
                padded = _padded(list(argument))
                shapes.append(len(padded))
                values += padded
            else:
                shapes.append(1)
                values.append(_stored(argument))
        return statement(tuple(shapes))(values)

    return run


def _padded(members: list[object]) -> list[object]:
    """Repeats one up to a power of two, so that a few statements serve every size."""
    size = 1 << (len(members) - 1).bit_length()
    return members + members[-1:] * (size - len(members))


def _placeholder(shape: _Shape, slots: Iterator[_Slot]) -> object:
    if isinstance(shape, tuple):
        return shape[0]
    return RawSQL(", ".join(["%s"] * shape), list(islice(slots, shape))) if shape else ()


def _compiled(rows: "QuerySet[Any, Any]") -> Callable[[list[object]], list[Any]]:
    assert not rows.query.select_related, "a prepared query returns rows of one table"
    compiler = rows.query.get_compiler(rows.db)
    try:
        sql, parameters = compiler.as_sql()
    except EmptyResultSet:
        return lambda values: []
    columns = [column for column, *_ in compiler.select]
    converters = compiler.get_converters(columns)
    fields = [each.target.attname for each in columns] if rows.query.default_cols else None

    def run(values: list[Any]) -> list[Any]:
        bound = [values[each.position] if isinstance(each, _Slot) else each for each in parameters]
        with connection.cursor() as cursor:
            cursor.execute(sql, bound)
            found = cursor.fetchall()
        converted = compiler.apply_converters(found, converters) if converters else found
        if fields:
            return [rows.model.from_db(rows.db, fields, row) for row in converted]
        return list(map(tuple, converted))

    return run
