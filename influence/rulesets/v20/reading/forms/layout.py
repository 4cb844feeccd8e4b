"""A form as fields, and as the text that reads back to them."""

import re
from dataclasses import dataclass, field

from influence.errors import Refusal
from influence.rulesets.v20.reading.forms import lines
from influence.text import fields
from influence.text.marks import mention
from influence.text.names import fold, plain_punctuation, quoted
from influence.text.words import listed

TITLE = re.compile(r"(?:(.{0,80}?)(?:'s)?[\s:,-]+)?influence[\s_-]+submissions?\b(.{0,60})", re.I)

HEADER_LABELS = {
    "player": "Player Name",
    "window": "Influence Submission Window",
    "brokering": "Power Brokering Used",
    "brokering explanation": "Explanation",
    "resources": "Resources Used",
    "resources explanation": "Explanation",
}
ACTION_LABELS = {
    "asset": "Resource Name",
    "type": "Type of Resource",
    "area": "Area of Influence",
    "expertise": "Area of Expertise",
    "verb": "Action Type",
    "target": "Target",
    "location": "Location",
    "influence": "Influence Dice",
    "marks": "Options",
    "prose": "Action",
    "dice": "Expected Dice",
}
SECTIONS = ("brokering", "resources")
_NUMBERED_FIELD = re.compile(r"(?:action)? ?#?([0-9]{1,3})[ /]*(.*)")


@dataclass
class Form:
    header: dict[str, str] = field(default_factory=dict)
    actions: dict[int, dict[str, str]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)  # greetings, sign-offs and asides
    has_labels: bool = field(default=False, compare=False)  # on at least one action


def title_in(line: str) -> re.Match[str] | None:
    """Matches a line that is just a form's title. Group 1 is the sender's name, if given."""
    title = TITLE.fullmatch(plain_punctuation(line))
    return title if title and not title[2].strip(" -:0123456789/#()") else None


def written(form: Form) -> str:
    def section(labels: dict[str, str], said: dict[str, str]) -> list[str]:
        return [lines.written(label, said[key]) for key, label in labels.items() if key in said]

    remarks = [fields.LITERAL + line for line in form.remarks]
    parts = [remarks, section({"title": "Title", **HEADER_LABELS}, form.header)]
    parts += (
        [f"Action {number}:", *section(ACTION_LABELS, action)]
        for number, action in sorted(form.actions.items())
    )
    return "\n\n".join("\n".join(part) for part in parts if part)


def action_named(what: str) -> int | None:
    """The number in "2/Resource Name"."""
    numbered = _NUMBERED_FIELD.fullmatch(what.lower())
    return int(numbered[1]) if numbered else None


def mend(form: Form, what: str, value: str) -> None:
    """Sets one field, named as "window" or "2/Resource Name". "2" with "drop" removes an action."""
    numbered = _NUMBERED_FIELD.fullmatch(what.lower())
    if numbered is None:
        form.header[_header_key(what)] = value
        return
    number, label = int(numbered[1]), numbered[2]
    if number not in form.actions:
        raise Refusal(f"That form has no action {number}. {mention('+influence/mend')} shows it.")
    key = "asset" if label == "name" else lines.LABELS.key(label)
    if not label and value.lower() in ("drop", "remove", "delete"):
        del form.actions[number]
    elif key in ACTION_LABELS:
        form.actions[number][key] = value
    else:
        raise Refusal(
            f"Say which field, as in {number}/Expected Dice=8, or type {number}=drop. An action "
            f"has {listed(ACTION_LABELS.values())}."
        )


def _header_key(what: str) -> str:
    label = fold(what.replace("/", " "))
    key = lines.LABELS.key(label.removesuffix(" explanation"))
    if key in SECTIONS and label.endswith(" explanation"):
        return f"{key} explanation"
    if key in ("title", "player", "window", *SECTIONS):
        return key
    raise Refusal(
        f"The top of a form has no field {quoted(what)}. It has Title, Player Name, Window, "
        "Brokering, Brokering Explanation, Resources and Resources Explanation. For an action's, "
        "put its number first, as in 2/Expected Dice."
    )
