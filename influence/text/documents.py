"""Frozen dataclasses from what people write in YAML, and to and from stored JSON."""

from collections.abc import Callable, Iterator, Mapping, Sized
from dataclasses import dataclass, fields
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


def read_document(path: Path, schema: type[D]) -> D:
    return check_document(read_yaml(path), schema, str(path))


def check_document(data: Any, schema: type[D], source: str, within: str = "") -> D:
    try:
        return _WRITTEN.structure(data, schema)
    except (ValueError, ExceptionGroup) as error:
        faults = _faults(error, [within] if within else [])
        raise Refusal(f"{source} cannot be used as it is:", faults) from None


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


def _either(value: Any, union: Any) -> Any:
    errors = []
    for option in (option for option in get_args(union) if option is not type(None)):
        try:
            return _WRITTEN.structure(value, option)
        except ValueError as error:
            errors.append(str(error))
    raise ValueError(" Or ".join(errors))


def _stepwise(value: Any, annotated: Any) -> Any:
    base, *steps = get_args(annotated)
    for before in (step for step in steps if isinstance(step, Before)):
        value = before.step(value)
    value = _WRITTEN.structure(value, base)
    for step in (step for step in steps if not isinstance(step, Before)):
        value = step(value)
    return value


def _as_mapping(value: Any) -> Mapping[Any, Any]:
    if value is not None and not isinstance(value, dict):
        raise ValueError("this should be a set of `key: value` lines.")
    return value or {}


def _sequence(value: Any, wanted: Any) -> tuple[Any, ...]:
    if isinstance(value, dict):
        raise ValueError("this should be a list: [one, two], or lines that each start with a dash.")
    items = arguments.items(value) if isinstance(value, str) else value or []
    as_list: Any = GenericAlias(list, get_args(wanted)[:1])
    return tuple(_WRITTEN.structure(items, as_list))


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


def _mapping_hook(wanted: Any) -> Callable[[Any, Any], Any]:
    hook = _WRITTEN.gen_structure_mapping(wanted)
    return lambda value, _: hook(_as_mapping(value), wanted)


def _document_hook(schema: Any) -> Callable[[Any, Any], Any]:
    hook = make_dict_structure_fn(schema, _WRITTEN)
    return lambda value, _: hook(_with_known_keys(schema, value), schema)


def _made_with(*origins: object) -> Callable[[Any], bool]:
    return lambda wanted: get_origin(wanted) in origins


def _is_document(wanted: Any) -> bool:
    return isinstance(wanted, type) and issubclass(wanted, Document)


_WRITTEN = Converter()
_WRITTEN.register_structure_hook(str, partial(_scalar, str, "text"))
_WRITTEN.register_structure_hook(int, partial(_scalar, int, "a whole number"))
_WRITTEN.register_structure_hook(float, partial(_scalar, float, "a number"))
_WRITTEN.register_structure_hook(
    bool, partial(_scalar, lambda word: arguments.yes_or_no(word, ""), "true or false")
)
_WRITTEN.register_structure_hook_func(_made_with(Literal), _choice)
_WRITTEN.register_structure_hook_func(_made_with(Union, UnionType), _either)
_WRITTEN.register_structure_hook_func(_made_with(Annotated), _stepwise)
_WRITTEN.register_structure_hook_func(_made_with(tuple), _sequence)
_WRITTEN.register_structure_hook_factory(_made_with(dict), _mapping_hook)
_WRITTEN.register_structure_hook_factory(_is_document, _document_hook)
