"""YAML files that people write, checked against a schema, with errors that name the key."""

from collections.abc import Hashable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from influence import limits
from influence.errors import Refusal
from influence.text.names import did_you_mean, fold, quoted
from influence.text.words import listed


class Document(BaseModel):
    """Keys take any case or separator, a key left blank is absent, and an unknown key is an error."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if data is None:
            return {}
        if not isinstance(data, dict):
            return data
        known = cls.model_fields
        spelled = {fold(str(key)).replace(" ", "_"): key for key in data}
        if len(spelled) < len(data):
            raise ValueError("one key is given twice, in two spellings. Keep one.")
        unknown = [
            f"unknown key {quoted(str(typed))}."
            + (did_you_mean(key, known) or f" The keys here are {listed(known)}.")
            for key, typed in spelled.items()
            if key not in known
        ]
        if unknown:
            raise ValueError(" ".join(unknown))
        return {key: data[typed] for key, typed in spelled.items() if data[typed] is not None}


D = TypeVar("D", bound=Document)


class _Loader(yaml.CSafeLoader):
    """Leaves scalars as written, for the schema to type: a contact may be called No or 007."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [entry for entry in entries if entry[0].endswith((":null", ":merge"))]
        for first, entries in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"{quoted(key.value)} is given twice, and only one could count"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_document(path: Path, schema: type[D]) -> D:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(content) > limits.FILE_BYTES:
        raise Refusal(f"{path} is over the limit of {limits.FILE_BYTES:,} bytes. Split it up.")
    return check_document(parse_yaml(content, str(path)), schema, str(path))


def parse_yaml(content: bytes, source: str) -> Any:
    try:
        _check_size(content, source)
        return yaml.load(content, _Loader)  # noqa: S506
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Refusal(
            f"{source}, line {line}: this is not valid YAML ({error.problem}).",
            hint="Indent with spaces, close every bracket, and put quotes around text that "
            "holds a colon or a comma.",
        ) from None
    except (yaml.YAMLError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise Refusal(f"{source} cannot be read ({cause}). Save it as plain UTF-8 text.") from None


def check_document(data: Any, schema: type[D], source: str) -> D:
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        raise Refusal(f"{source} cannot be used as it is:", _faults(error)) from None


def _check_size(content: bytes, source: str) -> None:
    """Measures the document with its aliases expanded, before anything is built."""
    total = 0
    open_nodes: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    for event in yaml.parse(content, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, total))
            sizes[event.anchor] = limits.YAML_VALUES  # so a node that holds itself is too large
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = open_nodes.pop()
            sizes[anchor] = total - start
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(open_nodes) > limits.YAML_DEPTH:
            raise Refusal(f"{source} nests deeper than {limits.YAML_DEPTH} levels. Flatten it.")
        if total > limits.YAML_VALUES:
            raise Refusal(
                f"{source} holds over {limits.YAML_VALUES:,} values, counting what its aliases "
                "repeat. Make it smaller."
            )


def _faults(error: ValidationError) -> Iterator[str]:
    for detail in error.errors(include_url=False):
        steps = [str(step + 1) if isinstance(step, int) else step for step in detail["loc"]]
        where = "/".join(step for step in steps if "[" not in step and "constrained" not in step)
        found = detail["input"]
        if detail["type"] == "value_error":
            problem = detail["msg"].removeprefix("Value error, ")
        elif detail["type"] == "missing":
            problem = "this key is required. Add it."
        elif detail["type"] in ("model_type", "dict_type"):
            problem = "this should be a set of `key: value` lines."
        elif detail["type"] in ("list_type", "tuple_type"):
            problem = "this should be a list, like [one, two]."
        else:
            problem = detail["msg"].replace("Input should", "this should", 1)
            problem += f", not {quoted(found)}." if isinstance(found, str) else "."
        yield f"{where}: {problem}" if where else problem
