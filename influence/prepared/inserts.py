"""INSERT statements, kept by table and number of rows."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import JSONField, Model
from django.db.models.constants import OnConflict

_BATCH = 256
_READY_TO_BIND = frozenset({int, str, bool, type(None)})


class Conflict(NamedTuple):
    """What to do with a row that is already there. As for Django's `bulk_create`."""

    action: OnConflict | None = None
    update_fields: tuple[str, ...] = ()
    unique_fields: tuple[str, ...] = ()


def add(model: type[Model], new: Sequence[Model], conflict: Conflict) -> None:
    """Either all of them have a key or none has. Unless rows may conflict, they then get theirs."""
    names, stamped = _columns(model, new[0].pk is not None)
    for each in new:
        for field in stamped:
            field.pre_save(each, True)
    rows = ([each.__dict__[name] for name in names] for each in new)
    wants_keys = new[0].pk is None and not conflict.action
    keys = add_rows(model, names, rows, conflict, returning=wants_keys)
    for each, key in zip(new, keys, strict=wants_keys):
        each.pk = key
    for each in new:
        each._state.adding, each._state.db = False, DEFAULT_DB_ALIAS


def add_rows(
    model: type[Model],
    names: tuple[str, ...],
    rows: Iterable[Sequence[object]],
    conflict: Conflict = Conflict(),  # noqa: B008
    *,
    returning: bool = False,
) -> list[int]:
    """For thousands at once, with no model made for each. `names` must cover every column."""
    connection = connections[DEFAULT_DB_ALIAS]
    if not connection.in_atomic_block:
        with transaction.atomic():
            return add_rows(model, names, rows, conflict, returning=returning)
    columns = _preparers(model, names)
    keys: list[int] = []
    remaining = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, _BATCH)):
            values: list[Any] = [
                value if is_plain and type(value) in _READY_TO_BIND else store(value, connection)
                for row in batch
                for value, (is_plain, store) in zip(row, columns, strict=True)
            ]
            cursor.execute(_sql(model, names, len(batch), conflict, returning), values)
            keys += [key for (key,) in cursor.fetchall()] if returning else []
    return keys


@cache
def _columns(model: type[Model], with_key: bool) -> tuple[tuple[str, ...], list[Any]]:
    fields = [each for each in model._meta.fields if with_key or not each.primary_key]
    stamped = [each for each in fields if getattr(each, "auto_now_add", False)]
    return tuple(each.attname for each in fields), stamped


@cache
def _preparers(model: type[Model], names: tuple[str, ...]) -> list[tuple[bool, Callable[..., Any]]]:
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    return [(not isinstance(each, JSONField), each.get_db_prep_save) for each in fields]


@lru_cache(maxsize=512)
def _sql(
    model: type[Model], names: tuple[str, ...], size: int, conflict: Conflict, returning: bool
) -> str:
    ops: Any = connections[DEFAULT_DB_ALIAS].ops
    table: Any = model._meta

    def columns(of: Iterable[str]) -> list[str]:
        return [table.get_field(name).column for name in of]

    row = f"({', '.join(['%s'] * len(names))})"
    parts = (
        ops.insert_statement(on_conflict=conflict.action),
        f"{ops.quote_name(table.db_table)} ({', '.join(map(ops.quote_name, columns(names)))})",
        f"VALUES {', '.join([row] * size)}",
        ops.on_conflict_suffix_sql(
            (), conflict.action, columns(conflict.update_fields), columns(conflict.unique_fields)
        ),
        f"RETURNING {ops.quote_name(table.pk.column)}" if returning else "",
    )
    return " ".join(filter(None, parts))
