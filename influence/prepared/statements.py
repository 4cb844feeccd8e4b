"""Has Django write the SQL for a recipe's steps, once, and runs it with each recipe's values."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import count, repeat
from operator import itemgetter
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import JSONField, QuerySet
from django.db.models import query as iterables
from django.db.models.expressions import Col
from django.db.models.sql import DeleteQuery, UpdateQuery

from influence.columns import microseconds
from influence.prepared.recipes import Placeholder, Slot, Step, UnpreparableError, cooked

Rows = QuerySet[Any, Any]
Statement = Callable[[Sequence[Any]], Any]

# Django's stubs leave out most of its compilers.
_Compiler = Any

_JSON = json.JSONDecoder()


@lru_cache(maxsize=2048)
def statement(
    write: Callable[..., Statement], steps: tuple[Step, ...], *details: object
) -> Statement | None:
    """`write` is one of the functions below. None if Django must do it each time."""
    with suppress(UnpreparableError):
        return write(cooked(steps, map(Slot, count())), *details)
    return None


def selecting(rows: Rows) -> Statement:
    compiler = rows.query.get_compiler(rows.db)
    try:
        run = _runner(compiler.as_sql(), lambda cursor: cursor.fetchall())
    except EmptyResultSet:
        return lambda values: []
    if compiler.has_extra_select:
        raise UnpreparableError
    converters = list(_converters(compiler))
    make = _row_maker(rows, compiler)

    def select(values: Sequence[Any]) -> list[Any]:
        found = run(values)
        if found and converters:
            columns: list[Iterable[Any]] = list(zip(*found, strict=True))
            for at, convert, extras in converters:
                columns[at] = map(convert, columns[at], *extras)
            found = zip(*columns, strict=True)
        return list(map(make, found))

    return select


def counting(rows: Rows, at_most_one: bool) -> Statement:
    query = rows.query
    if query.is_sliced or query.distinct or query.combinator or query.annotations:
        raise UnpreparableError
    keys = rows.order_by().values_list("pk")
    try:
        sql, slots = (keys[:1] if at_most_one else keys).query.get_compiler(rows.db).as_sql()
    except EmptyResultSet:
        return lambda values: 0
    return _runner((f"SELECT COUNT(*) FROM ({sql}) counted", slots), lambda c: c.fetchone()[0])


def updating(rows: Rows, names: tuple[str, ...]) -> Statement:
    """The new values come after the recipe's."""
    fields = [rows.model._meta.get_field(name) for name in names]
    query: Any = rows.query.chain(UpdateQuery)
    if query.is_sliced or query.combinator or query.annotations:
        raise UnpreparableError
    last = range(-len(names), 0)
    query.add_update_values({names[at]: Placeholder([Slot(at)]) for at in last})
    change = _changer(query.get_compiler(rows.db))

    def update(values: Sequence[Any]) -> Any:
        database = connections[DEFAULT_DB_ALIAS]
        stored = [fields[at].get_db_prep_save(values[at], database) for at in last]
        return change([*values[: last[0]], *stored])

    return update


def deleting(rows: Rows, regardless: bool) -> Statement:
    """Unless `regardless`, only from a table that no other points to: nothing cascades."""
    query: Any = rows.query
    is_leaf = all(each.concrete for each in rows.model._meta.get_fields(include_hidden=True))
    if query.is_sliced or query.distinct or query.combinator or not (is_leaf or regardless):
        raise UnpreparableError
    query = rows.order_by().query.clone()
    query.__class__ = DeleteQuery
    change, label = _changer(query.get_compiler(rows.db)), rows.model._meta.label
    return lambda values: (gone := change(values), {label: gone} if gone else {})


def _changer(compiler: _Compiler) -> Statement:
    try:
        return _runner(compiler.as_sql(), lambda cursor: cursor.rowcount)
    except EmptyResultSet:
        return lambda values: 0


def _runner(written: tuple[str, Sequence[Any]], read: Callable[[Any], Any]) -> Statement:
    sql, parameters = written
    slots = [(at, each.position) for at, each in enumerate(parameters) if isinstance(each, Slot)]

    def run(values: Sequence[Any]) -> Any:
        bound = list(parameters)
        for at, position in slots:
            value = values[position]
            bound[at] = microseconds(value) if type(value) is datetime else value
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, bound)
            return read(cursor)

    return run


def _converters(compiler: _Compiler) -> Iterator[tuple[int, Any, tuple[Iterable[Any], ...]]]:
    """For each column that needs one, a function and its further arguments."""
    columns = [column for column, *_ in compiler.select]
    for at, (functions, column) in compiler.get_converters(columns).items():
        if isinstance(column, Col) and isinstance(column.target, JSONField):
            yield at, _from_json, ()
        else:
            yield from ((at, each, (repeat(column), repeat(connection))) for each in functions)


def _from_json(stored: str | None) -> Any:
    """Three times as quick as `json.loads`, which first looks for white space that is not there."""
    return None if stored is None else _JSON.raw_decode(stored)[0]


def _row_maker(rows: Any, compiler: _Compiler) -> Callable[[Any], Any]:
    query = rows.query
    # Django 4.2 selects expressions after fields, and its iterable puts them back in order.
    asked = list(rows._fields or ())
    in_order = not asked or asked == [*query.values_select, *query.annotation_select]
    match rows._iterable_class:
        case iterables.ValuesListIterable if in_order:
            return tuple
        case iterables.FlatValuesListIterable:
            return itemgetter(0)
        case iterables.ModelIterable if not query.annotation_select:
            return _model_maker(compiler.klass_info, compiler.select)
    raise UnpreparableError


def _model_maker(selected: dict[str, Any], columns: Sequence[Any]) -> Callable[[Any], Any]:
    """`selected` is the compiler's account of a table, and those that `select_related` adds."""
    places, model = selected["select_fields"], selected["model"]
    names = [columns[at][0].target.attname for at in places]
    span, key = slice(places[0], places[-1] + 1), places[names.index(model._meta.pk.attname)]
    related = [
        (_model_maker(each, columns), each["local_setter"], each["remote_setter"])
        for each in selected.get("related_klass_infos", ())
    ]

    def make(row: Sequence[Any]) -> Any:
        if row[key] is None:
            return None
        made = model.from_db(DEFAULT_DB_ALIAS, names, row[span])
        for make_other, link, link_back in related:
            link(made, other := make_other(row))
            if other is not None:
                link_back(other, made)
        return made

    return make
