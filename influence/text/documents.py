"""Frozen dataclasses from what people write in YAML, and to and from stored JSON."""

from collections.abc import Callable, Iterator, Mapping, Sized
from dataclasses import dataclass, fields
from datetime import datetime
from functools import partial
from pathlib import Path
from types import GenericAlias, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    TypeVar,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
)

from cattrs import AttributeValidationNote, Converter
from cattrs.gen import make_dict_structure_fn
from cattrs.preconf.json import make_converter

from influence.errors import Refusal
from influence.text import arguments
from influence.text.names import did_you_mean, fold, quoted
from influence.text.words import listed
from influence.text.yamlfiles import read_yaml

STORAGE = make_converter(omit_if_default=True, detailed_validation=False)
# Writes defaults too, so that what it stores means the same when a default changes.
SNAPSHOTS = make_converter(detailed_validation=False)


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Document:
    """Keys take any case or separator, a blank one is absent, and an unknown one is an error.

    In `Annotated[type, step, ...]`, each step takes the value read so far and returns it, or
    raises ValueError. A `Before` step runs on the raw value instead.
    """

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


@dataclass(frozen=True)
class Before:
    step: Callable[[Any], Any]


D = TypeVar("D", bound=Document)


def between(least: float, most: float) -> Callable[[Any], Any]:
    def check(number: float) -> float:
        if not least <= number <= most:
            raise ValueError(f"this goes from {least} to {most}, not {number}.")
        return number

    return check


def holding(least: int, most: int | None = None) -> Callable[[Any], Any]:
    def check(items: Sized) -> Sized:
        if not least <= len(items) <= (len(items) if most is None else most):
            wanted = least if least == most else f"at least {least}" if least else f"at most {most}"
            raise ValueError(f"this takes {wanted}, and has {len(items)}.")
        return items

    return check


class Reader:
    """`hooks` read types of the caller's own, from (value, type)."""

    def __init__(self, hooks: Mapping[Any, Callable[[Any, Any], Any]] | None = None) -> None:
        self._converter = converter = Converter()
        for scalar, how in _SCALARS.items():
            converter.register_structure_hook(scalar, partial(_scalar, *how))
        converter.register_structure_hook_func(_made_with(Literal), _choice)
        converter.register_structure_hook_func(_made_with(Union, UnionType), self._either)
        converter.register_structure_hook_func(_made_with(Annotated), self._stepwise)
        converter.register_structure_hook_func(_made_with(tuple), self._sequence)
        converter.register_structure_hook_factory(_made_with(dict), self._mapping_hook)
        converter.register_structure_hook_factory(_is_document, self._document_hook)
        for own, hook in (hooks or {}).items():
            converter.register_structure_hook(own, hook)

    def check(self, data: Any, schema: type[D], source: str, within: str = "") -> D:
        try:
            return self._converter.structure(data, schema)
        except (ValueError, ExceptionGroup) as error:
            faults = _faults(error, [within] if within else [])
            raise Refusal(f"{source} cannot be used as it is:", faults) from None

    def _either(self, value: Any, union: Any) -> Any:
        errors = []
        for option in (option for option in get_args(union) if option is not type(None)):
            try:
                return self._converter.structure(value, option)
            except ValueError as error:
                errors.append(str(error))
        raise ValueError(" Or ".join(errors))

    def _stepwise(self, value: Any, annotated: Any) -> Any:
        base, *steps = get_args(annotated)
        for before in (step for step in steps if isinstance(step, Before)):
            value = before.step(value)
        value = self._converter.structure(value, base)
        for step in (step for step in steps if not isinstance(step, Before)):
            value = step(value)
        return value

    def _sequence(self, value: Any, wanted: Any) -> tuple[Any, ...]:
        if isinstance(value, dict):
            raise ValueError(
                "this should be a list: [one, two], or lines that each start with a dash."
            )
        items = arguments.items(value) if isinstance(value, str) else value or []
        as_list: Any = GenericAlias(list, get_args(wanted)[:1])
        return tuple(self._converter.structure(items, as_list))

    def _mapping_hook(self, wanted: Any) -> Callable[[Any, Any], Any]:
        hook = self._converter.gen_structure_mapping(wanted)
        return lambda value, _: hook(_as_mapping(value), wanted)

    def _document_hook(self, schema: Any) -> Callable[[Any, Any], Any]:
        hook = make_dict_structure_fn(schema, self._converter)
        return lambda value, _: hook(_with_known_keys(schema, value), schema)


def overridden(base: Any, changes: Any) -> Any:
    """Mappings merge key by key, a blank value removes its key, and anything else replaces."""
    if not isinstance(base, dict) or not isinstance(changes, dict):
        return changes
    merged = dict(base)
    spelled = {fold(key): key for key in base}
    for typed, change in changes.items():
        key = spelled.get(fold(str(typed)), typed)
        if change is None:
            merged.pop(key, None)
        else:
            merged[key] = overridden(base.get(key), change)
    return merged


def read_document(path: Path, schema: type[D]) -> D:
    return check_document(read_yaml(path), schema, str(path))


def _faults(error: Exception, path: list[str]) -> Iterator[str]:
    """cattrs nests its errors, with a note on each that says where it arose."""
    for note in getattr(error, "__notes__", ()):
        step = note.name if isinstance(note, AttributeValidationNote) else note.index
        path = [*path, str(step + 1 if isinstance(step, int) else step)]
    if isinstance(error, ExceptionGroup):
        for each in error.exceptions:
            yield from _faults(each, path)
    elif isinstance(error, KeyError):
        yield f"{'/'.join(path)}: this key is required. Add it."
    else:
        yield f"{'/'.join(path)}: {error}" if path else str(error)


def _scalar(read: Callable[[str], Any], wanted: str, value: Any, _: type) -> Any:
    try:
        if isinstance(value, str | int | float):
            return read(str(value))
    except (ValueError, Refusal):
        pass
    found = f"not {quoted(value)}" if isinstance(value, str) else "not a list or a blank"
    raise ValueError(f"this should be {wanted}, {found}.")


def _choice(value: Any, choices: Any) -> Any:
    options = {fold(option): option for option in get_args(choices)}
    if fold(str(value)) not in options:
        raise ValueError(f"this should be {listed(options, 'or')}, not {quoted(str(value))}.")
    return options[fold(str(value))]


def _as_mapping(value: Any) -> Mapping[Any, Any]:
    if value is not None and not isinstance(value, dict):
        raise ValueError("this should be a set of `key: value` lines.")
    return value or {}


def _with_known_keys(schema: Any, value: Any) -> dict[str, Any]:
    data, known = _as_mapping(value), {field.name: field for field in fields(schema)}
    spelled = {fold(str(key)).replace(" ", "_"): key for key in data}
    faults = [
        ValueError(
            f"unknown key {quoted(str(typed))}."
            + (did_you_mean(key, known) or f" The keys here are {listed(known)}.")
        )
        for key, typed in spelled.items()
        if key not in known
    ]
    if len(spelled) < len(data):
        faults.append(ValueError("one key is given twice, in two spellings. Keep one."))
    if faults:
        raise ExceptionGroup("keys", faults)
    return {key: data[typed] for key, typed in spelled.items() if data[typed] is not None}


def _made_with(*origins: object) -> Callable[[Any], bool]:
    return lambda wanted: get_origin(wanted) in origins


def _is_document(wanted: Any) -> bool:
    return isinstance(wanted, type) and issubclass(wanted, Document)


def _instant(text: str) -> datetime:
    when = datetime.fromisoformat(text)
    if when.tzinfo is None:
        raise ValueError(text)
    return when


_SCALARS: dict[Any, tuple[Callable[[str], Any], str]] = {
    str: (str, "text"),
    int: (int, "a whole number"),
    float: (float, "a number"),
    bool: (partial(arguments.yes_or_no, what=""), "true or false"),
    datetime: (_instant, "a time with its offset, like 2027-03-01T18:00-06:00"),
}

check_document = Reader().check
