"""Help, read from a docstring: usage lines, a blank line, what it does, then `Example:` lines."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from influence.errors import Refusal
from influence.text.arguments import UsageError
from influence.text.screens import GAP, Block, Heading, Text

_EXAMPLE = "Example: "


@dataclass(frozen=True)
class Help:
    usage: tuple[str, ...]
    paragraphs: tuple[str, ...]
    examples: tuple[str, ...]

    @classmethod
    def of(cls, handler: Callable[..., object]) -> "Help":
        usage, *rest = inspect.cleandoc(handler.__doc__ or "").split("\n\n")
        texts = [" ".join(paragraph.split()) for paragraph in rest]
        listings = (text for text in texts if text.startswith(_EXAMPLE))
        return cls(
            tuple(" ".join(line.split()) for line in re.split(r"\n(?=\+)", usage)),
            tuple(text for text in texts if not text.startswith(_EXAMPLE)),
            tuple(each.strip() for text in listings for each in text.split(_EXAMPLE)[1:]),
        )

    @property
    def summary(self) -> str:
        return re.split(r"(?<=\.) ", "".join(self.paragraphs[:1]))[0]

    def with_usage_of(self, other: "Help") -> "Help":
        return replace(self, usage=tuple(dict.fromkeys((*self.usage, *other.usage))))

    def in_brief(self) -> list[Block]:
        return [*(Text(usage, "label") for usage in self.usage), Text(self.summary, indent=4)]

    def in_full(self, synonyms: Sequence[str] = ()) -> list[Block]:
        also = [f"Also: {', '.join(synonyms)}"] if synonyms else []
        return [
            *(Text(usage, "label") for usage in self.usage),
            *(block for text in (*self.paragraphs, *also) for block in (GAP, Text(text))),
            Heading("Examples"),
            *map(Text, self.examples),
        ]

    @contextmanager
    def explaining_usage(self) -> Iterator[None]:
        try:
            yield
        except UsageError as error:
            lines = [f"Usage: {usage}" for usage in self.usage]
            lines += [_EXAMPLE + example for example in self.examples[:1]]
            raise Refusal(error.message, error.faults, "\n".join(lines)) from None
