"""Finding what an asset's note says about one thing, under a label or in a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from influence.rulesets.v20.rules.spelling import KIND_WORDS
from influence.text.names import plain_punctuation
from influence.text.words import NUMBERS

KIND = "|".join(sorted({*KIND_WORDS, "back-?up", "back up", "asset"}, key=len, reverse=True))

DOT = "\u2022"

# In order. Each takes away one kind of dressing, and keeps the words.
_TIDYING = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in (
        (r"%[cx][a-zA-Z]|(?:\|[a-z])+(?=[^|\n]*\|n)|\|n(?![a-z])", ""),  # colours
        (r"%b", " "),
        ('"', ""),
        (r"\t| {3,}", "  "),
        (r"(?<![*\w])(\*{1,2}|__)(?=[A-Za-z])([^*\n]{1,80}?)(?<=\S)\1(?!\*)", r"\2"),  # bold
        (r"^ *([*=~#+_-]{2,})(?!\1)(?: ?([^*\n]{1,60}?) ?\1)? *$", lambda m: m[2] or ""),  # rules
        (r"(?<=[A-Za-z?])_(?=[A-Za-z])", " "),
        (r"[\u25cf\u25c9\u2b24\u2605\u2b50\u25c6\u25a0\u26ab*]", DOT),
        (r"[\u25cb\u25ef\u2606\u25c7\u25a1\u26aa\ufe0f]", ""),  # dots not filled in
        (rf"^ *(?:[-{DOT}>+o\u00b7\u25aa\u25e6\u2023]|\(?[0-9a-f][.)]) +(?=[\w\[])", "- "),
        (r"^[ #=~>|]+|[ =~|]+$|^-(?=[A-Za-z])|^[QA][:.] ", ""),
        (r"(?: ?\.){3,}:?|\.\.|_{2,}| ?(?:-+>|=+>|>>|::|\u2192|\uff1a)", ": "),  # leaders
        (r"[\[<{]([A-Za-z' ]{3,30})[\]>}]:?(?= *[^\s\[<{,.;])", r"| \1:"),
    )
]
_QUALIFIER = (
    r"(?:the|his|her|its|their|my|this|current|connected|primary|main|second(?:ary)?|background"
    rf"|dot|npc|what is|what's|if applicable|(?:{KIND})(?:'s)?)"
)
_ONLY_QUALIFIERS = re.compile(rf"[\s-]*(?:{_QUALIFIER} +)*", re.IGNORECASE)
_CELL_END = re.compile(r"[.,;|/()\[\]<>{}!?\n]| -+ |  ")
_LINK = re.compile(
    r"(?:\(s\))?(?P<aside> ?\([^()\n]{0,30}\)(?= ?[:=?]))?(?:,? if (?:applicable|any))?"
    r"(?: ?#?[0-9](?=:))?"
    r"(?:(?P<label>(?: *(?:[:=?|]|-+(?= |[A-Z]|$)))+|  | *$)"
    r"|(?P<verb>,?(?: (?:is|are|lies?|being|would be|will be|includes?|covers?|in|of|with))+\b:?"
    r"| ?(?=\()))?",
    re.MULTILINE,
)
_ANSWER_END = re.compile(
    r"[.!?](?:\s|$)|[|\]}\n]|//|[,;/] *[A-Za-z][\w' ]{1,30}[:=]"
    r"|\b(?:what is|how does|if applicable|areas? of (?:influence|expertise)|expertise|ao[ie])\b",
    re.IGNORECASE,
)
_LABEL_LINE = re.compile(r"(?:- )?(?:(?:what|how|if applicable)\b|[^:.\n]{1,60}[:?])", re.I)
_DENIAL = re.compile(
    r"(?:\b(?:no|not|nothing|non|never|without|nor|lacks?)|n't)\b[^.,;:\n]{0,30}$", re.IGNORECASE
)
_NONE = re.compile(
    r"[\W_]*(?:$|(?:n/?a|n|no|none|nil|nope|not|nothing|false|0|x|tbd)\b|[\w ]{0,12}n't\b)", re.I
)


@dataclass(frozen=True)
class Answer:
    """The words after a cue such as "Expertise:" or "his expertise is"."""

    text: str
    is_label: bool
    is_linked: bool  # a colon or a verb joins the cue to the words
    before: str  # the sentence up to the cue

    @property
    def is_no(self) -> bool:
        """As in "Ghoul: no", or "he has no expertise"."""
        if self.is_label:
            return bool(_NONE.match(self.text))
        return bool(_DENIAL.search(self.before) or (self.is_linked and _NONE.match(self.text)))


def tidied(text: str) -> str:
    """The text with one kind of bullet, dot and label mark, and no other decoration."""
    text = plain_punctuation(text.replace("\u2014", " - "))
    for pattern, plain in _TIDYING:
        text = pattern.sub(plain, text)
    return text


def answers(text: str, cue: str) -> Iterator[Answer]:
    """What follows each use of a cue, which is a pattern."""
    for found in list(re.finditer(rf"(?<![\w'])(?:{cue})(?![a-z'])", text, re.IGNORECASE))[:20]:
        before = re.split(r"[.!?] |\n", text[max(0, found.start() - 150) : found.start()])[-1]
        link = _LINK.match(text, found.end())
        assert link is not None
        rest = text[link.end() : link.end() + 1000]
        line, _, below = rest.partition("\n")
        is_label = link["label"] is not None
        if is_label and not link["label"].strip() and not _starts_a_cell(before):
            is_label = False  # the cue only ends a line of prose
        said = _below(below) if is_label and not line.strip() else _cut(line)
        yield Answer(said, is_label, is_label or link["verb"] is not None, before)


def labelled(text: str, cue: str) -> list[Answer]:
    """The answers where the cue is a whole label: "Level:", but not "Threat level:"."""
    return [each for each in answers(text, cue) if each.is_label and _starts_a_cell(each.before)]


def cells(text: str) -> list[str]:
    """The pieces between punctuation marks."""
    return [cell for each in _CELL_END.split(text) if (cell := each.strip(" -"))]


def in_digits(text: str) -> str:
    words = rf"\b(?:{'|'.join(NUMBERS[1:11])})\b"
    return re.sub(words, lambda m: str(NUMBERS.index(m[0].lower())), text, flags=re.A | re.I)


def _starts_a_cell(before: str) -> bool:
    """A label may also run on from the last answer, as in "Name: Jace Level: 3"."""
    cell = _CELL_END.split(before)[-1]
    return ":" in cell or bool(_ONLY_QUALIFIERS.fullmatch(cell))


def _cut(line: str) -> str:
    """The answer alone. A bracket that closes ends it, if it opened before the label."""
    said = _ANSWER_END.split(line, maxsplit=1)[0]
    inside, closed, _ = said.partition(")")
    return (
        inside if closed and "(" not in inside and not inside.strip().isdecimal() else said
    ).strip()


def _below(text: str) -> str:
    """The line under a label, or the list under it with semicolons between its items."""
    found: list[str] = []
    for line in text.lstrip("\n").split("\n"):
        if _LABEL_LINE.match(line) or (found and not (line[:2] == found[0][:2] == "- ")):
            break
        found.append(line)
    return "; ".join(_cut(line.removeprefix("- ")) for line in found)
