"""The fields of an asset's note, under short labels or the rules' own questions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from influence.rulesets.v20.rules import spelling, statblocks
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.tables import KINDS, Kind
from influence.text import fields
from influence.text.fields import Field
from influence.text.names import fold

_SPELLINGS = {
    "level": "level,lvl,dots,dot,rating,current level",
    "areas": "area,areas,influence,area of influence,areas of influence,aoi,influence area",
    "expertise": "expertise,area of expertise,areas of expertise,aoe",
    "merits": "merit,merits",
    "specialties": "specialty,specialties,speciality,specialities",
    "stats": "stats,attributes,abilities,physical,social,mental,talents,skills,knowledges,"
    "virtues,disciplines",
    "ghoul": "ghoul",
    "age": "age,ghoul age",
    "animal": "animal,animal spy",
    "prose": "name,type,rank,role,job,leverage,relationship,how known,history,notes,description,"
    "freebies,blood pool",
}
# The rules ask their questions in whole sentences, so those go by a telling phrase.
_QUESTION = re.compile(r"(?:what|how|if applicable|the [a-z]+'s)\b")
_TELLING = {"expertise": "expertise", "of influence": "areas", "level": "level", "stats": "stats"}
_NEXT_QUESTION = re.compile(
    r"(?<!applicable)(?<!applicable,) (?=What is |How does the |If applicable)"
)
_NEXT_LABEL = re.compile(r"[.,;|] ([A-Za-z ]{3,20}):")
_LEVEL_SENTENCE = re.compile(r"(?<=\.) ((?:level|lvl) [0-9])\. ", re.IGNORECASE)
_LEVEL_LINE = re.compile(r"(?:level|lvl) ([0-9]\b.{0,40})", re.IGNORECASE)
_YES_OR_POINTS = re.compile(
    r"([a-z ]{3,30}): ?(?:yes|y|true|([0-9]{1,2})(?: ?(?:points?|pts?))?)\.?", re.IGNORECASE
)
_RECORD_LABEL = re.compile(
    r"\b(level(?=:? ?[0-9])|(?:role|stats)(?=:)|area of(?= (?:influence|expertise)[:?]))", re.I
)
_LISTS = ("areas", "expertise", "merits", "specialties")
_LONGEST_ITEM = 4  # in words; a longer line under a list is prose


def _asked(label: str) -> str | None:
    if label.endswith(" level"):
        return "level"
    if not _QUESTION.match(label):
        return None
    return next((key for word, key in _TELLING.items() if word in label), "prose")


_LABELS = fields.Labels(_SPELLINGS, _asked)


def read(text: str, rules: Rules, *, statted: bool) -> dict[str, str]:
    """What the note says under each key, as a list with commas."""
    lines = (_as_merit(part, rules) for line in text.split("\n") for part in _unjoined(line))
    said: dict[str, list[str]] = defaultdict(list)
    for field in fields.read_fields("\n".join(lines), _read_line):
        if statted:
            said["stats"] += statblocks.rated_items(field, rules, labelled=field.key == "stats")
        if field.key != "stats":
            said[field.key] += filter(None, map(fields.bare, _answers(field)))
    return {key: ", ".join(values) for key, values in said.items() if values}


def likely_kinds(heading: str, text: str) -> Sequence[Kind]:
    """The kinds of asset that a note could be a record of: none, if it does not look like one."""
    labels = {label.lower() for label in _RECORD_LABEL.findall(text)}
    named = spelling.kinds_named(f"{heading} {text}") if labels else []
    if "area of" in labels:
        return [kind for kind in named if kind in ("contact", "ally")] or ["contact", "ally"]
    if {"level", "stats"} <= labels:
        return ["retainer"]
    return named or KINDS * ({"level", "role"} <= labels)


def _as_merit(line: str, rules: Rules) -> str:
    """ "Pawns: 5" and "Supernatural: yes" are entries under Merits."""
    if said := _YES_OR_POINTS.fullmatch(fields.undecorated(line)):
        label = fold(said[1])
        for name in rules.tables.merits:
            if label in (fold(name), fold(name).removesuffix(" asset")):
                return f"Merits: {name} {said[2] or ''}"
    return line


def _read_line(line: str) -> Field | None:
    level = _LEVEL_LINE.fullmatch(fields.undecorated(line))
    return Field("level", level[1]) if level else fields.labelled(line, _LABELS)


def _unjoined(line: str) -> Iterator[str]:
    sentences = _LEVEL_SENTENCE.sub(r"\n\1\n", line).split("\n")
    for part in (part for each in sentences for part in _NEXT_QUESTION.split(each)):
        start = 0
        for label in _NEXT_LABEL.finditer(part):
            if _LABELS.key(label[1]):
                yield part[start : label.start()]
                start = label.start(1)
        yield part[start:]


def _answers(field: Field) -> list[str]:
    """Beside the label, or on the first line below it. A list below may take a line an item."""
    first, *rest = field.text.partition("\n\n")[0].split("\n")
    if field.key == "level" and first[:1] in statblocks.DOTS:
        return [str(sum(map(first.count, statblocks.DOTS)) or "")]
    if field.key not in _LISTS:
        return [first.removeprefix("- ")]
    more = [] if field.inline else [line for line in rest if len(line.split()) <= _LONGEST_ITEM]
    answers = (
        fields.undecorated(line) for line in (first, *more) if ":" not in line or line == first
    )
    explained = field.key in ("areas", "expertise")
    return [re.split(r" - |\. ", each)[0] if explained else each for each in answers]
