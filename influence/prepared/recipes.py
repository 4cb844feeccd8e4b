"""A chain of queryset calls, split into its shape, which decides the SQL, and its values."""

from collections.abc import Callable, Iterable, Iterator, KeysView, Mapping, ValuesView
from datetime import datetime
from enum import Enum
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Model, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.lookups import Lookup

# A tag, then its details: see `_filled`.
Shape = tuple[Any, ...]
# A function, and the shapes of its arguments. All but the first are given the queryset so far.
Step = tuple[Callable[..., Any], tuple[Shape, ...], tuple[tuple[str, Shape], ...]]

_ONE: Shape = ("one",)
_COLLECTIONS = (list, tuple, set, frozenset, KeysView, ValuesView)
_MOST_MEMBERS = 4096
# SQLite's driver cannot bind a larger number, where Django knows that it matches nothing.
_INTEGERS = range(-(2**63), 2**63)
_PLAIN_LOOKUPS = {"exact", "lt", "lte", "gt", "gte", "in", "contains", "icontains", "startswith"}
_PLAIN_COLUMNS = ("IntegerField", "AutoField", "TextField", "CharField")


class UnpreparableError(Exception):
    """Django must write this query afresh each time."""


class Recipe(NamedTuple):
    steps: tuple[Step, ...] = ()
    values: tuple[object, ...] = ()

    def then(
        self, call: Callable[..., Any], arguments: Iterable[object], named: Mapping[str, object]
    ) -> "Recipe":
        values = list(self.values)
        step = (
            call,
            tuple([_shape(each, values) for each in arguments]),
            tuple([(name, _tested(name, each, values)) for name, each in named.items()]),
        )
        return Recipe((*self.steps, step), tuple(values))

    def arranged(
        self, call: Callable[..., Any], arguments: Iterable[object], named: Mapping[str, object]
    ) -> "Recipe":
        """As `then`, for a call such as `order_by`, whose arguments are part of the SQL."""
        step = (
            call,
            tuple(map(_constant, arguments)),
            tuple([(name, _constant(each)) for name, each in named.items()]),
        )
        return Recipe((*self.steps, step), self.values)


class Slot(NamedTuple):
    """Stands, among a statement's parameters, for one of a recipe's values."""

    position: int


class Placeholder(RawSQL):
    def __init__(self, slots: list[Slot]) -> None:
        super().__init__(", ".join(["%s"] * len(slots)), slots)


def cooked(steps: Iterable[Step], values: Iterator[Any]) -> QuerySet[Any, Any]:
    """The ordinary queryset. `values` are a recipe's own, or slots."""
    so_far: list[Any] = []
    for call, arguments, named in steps:
        so_far = [
            call(
                *so_far,
                *[_filled(each, values) for each in arguments],
                **{name: _filled(each, values) for name, each in named},
            )
        ]
    rows: QuerySet[Any, Any] = so_far[0]
    if not all(map(_takes_values_as_they_are, rows.query.where.leaves())):
        raise UnpreparableError
    return rows


def _takes_values_as_they_are(test: object) -> bool:
    """Django would encode a value for JSON, or escape it for `iexact`. A slot gets neither."""
    if not isinstance(test, Lookup) or not isinstance(test.rhs, Placeholder):
        return True
    column = test.lhs.output_field
    while column.is_relation:
        column = column.target_field
    is_plain = column.get_internal_type().endswith(_PLAIN_COLUMNS)
    return is_plain and test.lookup_name in _PLAIN_LOOKUPS


def _constant(value: object) -> Shape:
    if value is not None and not isinstance(value, (str, int)):
        raise UnpreparableError
    return ("constant", value)


def _tested(lookup: str, value: object, values: list[object]) -> Shape:
    if isinstance(value, _COLLECTIONS) and not lookup.endswith("__in"):
        raise UnpreparableError
    return _shape(value, values)


def _shape(value: Any, values: list[object]) -> Shape:
    """Adds whatever is not part of the shape to `values`."""
    if value is None or value is True or value is False:
        return ("constant", value)
    if isinstance(value, Q):
        children = [
            ("test", each[0], _tested(each[0], each[1], values))
            if isinstance(each, tuple)
            else _shape(each, values)
            for each in value.children
        ]
        return ("q", value.connector, value.negated, *children)
    if isinstance(value, QuerySet):
        if not (recipe := getattr(value, "recipe", None)):
            raise UnpreparableError
        values += recipe.values
        return ("query", recipe.steps)
    if isinstance(value, (int, str)) or not isinstance(value, _COLLECTIONS):
        values.append(_plain(value))
        return _ONE
    if not value:
        return ("constant", ())
    if len(value) > _MOST_MEMBERS:
        raise UnpreparableError
    # One is repeated up to a power of two, so that a few statements serve every size.
    size = 1 << (len(value) - 1).bit_length()
    values += map(_plain, value)
    values += values[-1:] * (size - len(value))
    return ("many", size)


def _plain(value: Any) -> object:
    kind = type(value)
    if kind is str or kind is datetime or (kind is int and value in _INTEGERS):
        return value
    if isinstance(value, Enum):
        return _plain(value.value)
    if isinstance(value, Model):
        return _plain(value.pk)
    raise UnpreparableError


def _filled(shape: Shape, values: Iterator[Any]) -> Any:
    match shape:
        case ("constant", value):
            return value
        case ("one",):
            value = next(values)
            return Placeholder([value]) if isinstance(value, Slot) else value
        case ("many", size):
            members = list(islice(values, size))
            return Placeholder(members) if isinstance(members[0], Slot) else members
        case ("test", lookup, value):
            return (lookup, _filled(value, values))
        case ("q", connector, negated, *children):
            tests = [_filled(each, values) for each in children]
            return Q(*tests, _connector=connector, _negated=negated)
        case _:
            return cooked(shape[1], values)
