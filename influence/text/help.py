"""Help, read from a docstring: usage lines, a blank line, what it does, then `Example:` lines."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from influence.errors import Refusal
from influence.text.arguments import UsageError
from influence.text.marks import Mark, advice, for_typists, mention
from influence.text.screens import GAP, Block, Heading, Text

_EXAMPLE = "Example: "
_COMMAND = re.compile(r"(?<![\w+/])\+[a-z]+(?:/[a-z]+)*")
_SYNTAX = re.compile(r"<\w|\w:[\w,]|\b(?:colon|slash|the word)\b")


def with_mentions(documentation: str) -> str:
    """Marks the commands in a docstring, which cannot call `mention`. Never pass users' text."""
    sentences = re.split(r"(?<=[.?!])(?= )", documentation)
    marked = (_COMMAND.sub(lambda name: mention(name[0]), each) for each in sentences)
    return "".join(_as_advice(each) for each in marked)


def first_sentence(text: str) -> str:
    return re.split(r"(?<=\.) ", text)[0]


def _as_advice(sentence: str) -> str:
    is_syntax = Mark.COMMAND not in sentence and _SYNTAX.search(sentence)
    return for_typists(sentence) if is_syntax else advice(sentence)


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
        return first_sentence("".join(self.paragraphs[:1]))

    def with_usage_of(self, other: "Help") -> "Help":
        return replace(self, usage=tuple(dict.fromkeys((*self.usage, *other.usage))))

    def in_brief(self) -> list[Block]:
        usage = (Text(with_mentions(line), "label") for line in self.usage)
        return [*usage, Text(with_mentions(self.summary), indent=4)]

    def in_full(self, synonyms: Sequence[str] = ()) -> list[Block]:
        also = [f"Also: {', '.join(synonyms)}"] if synonyms else []
        texts = map(with_mentions, (*self.paragraphs, *also))
        return [
            *(Text(with_mentions(line), "label") for line in self.usage),
            *(block for text in texts for block in (GAP, Text(text))),
            Heading("Examples"),
            *(Text(with_mentions(line)) for line in self.examples),
        ]

    @contextmanager
    def explaining_usage(self) -> Iterator[None]:
        try:
            yield
        except UsageError as error:
            lines = [f"Usage: {mention(usage)}" for usage in self.usage]
            lines += [_EXAMPLE + mention(example) for example in self.examples[:1]]
            raise Refusal(error.message, error.faults, "\n".join(lines), code=error.code) from None
