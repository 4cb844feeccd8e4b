"""YAML files that people write, read within limits, with errors that name the line."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

import yaml

from influence.core import limits
from influence.errors import Refusal
from influence.text.escapes import printable
from influence.text.names import quoted


class _Loader(yaml.CSafeLoader):
    """Leaves scalars as written, for the schema to type: a contact may be called No or 007."""

    yaml_implicit_resolvers = {
        first: [entry for entry in entries if entry[0].endswith((":null", ":merge"))]
        for first, entries in yaml.CSafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_scalar(self, node: yaml.ScalarNode | yaml.MappingNode) -> str:
        return printable(super().construct_scalar(node))

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"{quoted(key.value)} is given twice, and only one could count"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(content) > limits.FILE_BYTES:
        raise Refusal(f"{path} is over the limit of {limits.FILE_BYTES:,} bytes. Split it up.")
    return parse_yaml(content, str(path))


def parse_yaml(content: bytes, source: str) -> Any:
    try:
        _check_size(content, source)
        return yaml.load(content, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Refusal(
            f"{source}, line {line}: this is not valid YAML ({error.problem}).",
            hint="Use plain spaces, not tabs or non-breaking ones; leave out ``` lines; close "
            "every bracket; and put quotes around text that holds a colon or a comma.",
        ) from None
    except (yaml.YAMLError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise Refusal(f"{source} cannot be read ({cause}). Save it as plain UTF-8 text.") from None


def _check_size(content: bytes, source: str) -> None:
    """Measures the document with its aliases expanded, before anything is built."""
    total = repeats = 0
    open_nodes: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    for event in yaml.parse(content, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, total))
            sizes[event.anchor] = limits.YAML_REPEATS + 1  # in case the node holds itself
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = open_nodes.pop()
            sizes[anchor] = total - start
        repeated = sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 0
        total, repeats = total + (repeated or 1), repeats + repeated
        if len(open_nodes) > limits.YAML_DEPTH:
            raise Refusal(f"{source} nests deeper than {limits.YAML_DEPTH} levels. Flatten it.")
        if repeats > limits.YAML_REPEATS:
            raise Refusal(
                f"{source} has aliases that repeat over {limits.YAML_REPEATS:,} values. Use fewer."
            )
        if total > limits.YAML_VALUES:
            raise Refusal(f"{source} holds over {limits.YAML_VALUES:,} values. Split it up.")
