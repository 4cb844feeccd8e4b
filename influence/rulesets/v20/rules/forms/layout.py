"""A form's text, to fields and back."""

import re
from dataclasses import dataclass, field
from itertools import count

from influence import limits
from influence.errors import Refusal
from influence.rulesets.v20.rules.forms import lines
from influence.text import fields
from influence.text.fields import Field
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
_SECTIONS = ("brokering", "resources")
_RULE = re.compile(r"[\s=_*~#-]*")
_TALLY = re.compile(r"[0-9] ?(?:/|of|out of) ?[0-9]")
_UNUSED = re.compile(r"\W*(?:none|nothing|no action|not used|unused|blank|skip|n/a)\b.{0,30}", re.I)


@dataclass
class Form:
    header: dict[str, str] = field(default_factory=dict)
    actions: dict[int, dict[str, str]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)  # greetings, sign-offs and asides


def looks_like_a_form(text: str) -> bool:
    keys = {each.key for each in lines.read(text)}
    return {"asset", "prose"} <= keys and bool(keys & {"window", "dice"})


def title_in(line: str) -> re.Match[str] | None:
    """For a line that is just a form's title. Its first group is the sender's name, if given."""
    title = TITLE.fullmatch(plain_punctuation(line))
    return title if title and not title[2].strip(" -:0123456789/#()") else None


def parse(text: str) -> Form:
    parser = _Parser()
    for each in lines.read(limits.within(text, limits.TEXT_LENGTH, "The form")):
        parser.take(each)
    return parser.finish()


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


def mend(form: Form, what: str, value: str) -> None:
    """Sets one field, named as "window" or "2/Resource Name". "2" with "drop" removes an action."""
    numbered = re.fullmatch(r"(?:action)? ?#?([0-9]{1,3})[ /]*(.*)", what.lower())
    if numbered is None:
        form.header[_header_key(what)] = value
        return
    number, label = int(numbered[1]), numbered[2]
    if number not in form.actions:
        raise Refusal(f"That form has no action {number}. +influence/mend shows it.")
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
    if key in _SECTIONS and label.endswith(" explanation"):
        return f"{key} explanation"
    if key in ("title", "player", "window", *_SECTIONS):
        return key
    raise Refusal(
        f"The top of a form has no field {quoted(what)}. It has Title, Player Name, Window, "
        "Brokering, Brokering Explanation, Resources and Resources Explanation. For an action's, "
        "put its number first, as in 2/Expected Dice."
    )


class _Parser:
    """Sorts fields into the header and the actions, which need not have headings."""

    def __init__(self) -> None:
        self.form = Form()
        self.action: dict[str, str] = {}
        self.labels: dict[str, str] = {}  # how this action's fields were labelled, in order
        self.section = "brokering"
        self.last_key = ""

    def take(self, each: Field) -> None:
        key = self._key(each)
        if self._is_about_the_character(each):
            self._set_aside(f"{each.label} {each.text}")
        elif key.isdecimal():
            self._begin(int(key))
            self._add("heading", self._long_answer(each))
        elif self._continues_prose(key, each):
            key = "prose"
            self._add(key, f"{each.label} {self._long_answer(each)}")
        elif key in ACTION_LABELS:
            if self._begins_an_action(key, each.label):
                self._begin(max(self.form.actions, default=0) + 1)
            self.labels.setdefault(key, each.label)
            self._add(key, self._long_answer(each) if key == "prose" else self._answer(each))
        elif key == "explanation":
            self._add_to_header(f"{self.section} explanation", _without_rules(each.text))
        elif key:
            self.section = key if key in _SECTIONS else self.section
            self._add_to_header(key, self._answer(each))
        else:
            self._set_aside(each.text)
        self.last_key = key

    def finish(self) -> Form:
        for number, action in list(self.form.actions.items()):
            if heading := action.pop("heading", ""):
                action["prose"] = f"{action.get('prose', '')}\n{heading}".strip()
            prose = fields.bare(action.get("prose", ""))
            asks = (prose and not _UNUSED.fullmatch(prose)) or fields.bare(action.get("verb", ""))
            if not asks and not fields.bare(action.get("asset", "")):
                del self.form.actions[number]
        return self.form

    def _key(self, each: Field) -> str:
        if each.key == "name":
            return "asset" if self.form.actions or "player" in self.form.header else "player"
        awaits_prose = "asset" in self.labels and not {"prose", "heading"} & self.action.keys()
        if each.key.isdecimal() and each.inline and awaits_prose:
            return "prose"  # "Action 2: Scout the docks", under its Resource Name
        if each.key == "explanation" and self.form.actions and self.last_key not in _SECTIONS:
            return "prose"
        return each.key

    def _is_about_the_character(self, each: Field) -> bool:
        """Their areas or rating above the actions, or a tally like "Influence used: 2 of 3"."""
        if not self.form.actions:
            return each.key in ("area", "influence")
        return (
            each.key == "influence" and self.last_key == "dice" and bool(_TALLY.match(each.inline))
        )

    def _continues_prose(self, key: str, each: Field) -> bool:
        """Within an action's text, "Who: her sire, I think" is more of that text."""
        if self.last_key != "prose" or " " in each.label.strip(" :?-") or key == "prose":
            return False
        if each.label.endswith("?"):
            return True
        if key == "asset":
            return " " in self.labels.get(key, "").strip(" :?-")
        return key in self.form.header or (key in self.labels and key != next(iter(self.labels)))

    def _begins_an_action(self, key: str, label: str) -> bool:
        """A field that the action already has begins the next, unless it only adds to the text."""
        if key not in self.labels:
            return not self.form.actions
        if key == "prose":
            return label == self.labels[key]
        return key == "asset" or key == next(iter(self.labels)) or "prose" in self.labels

    def _begin(self, number: int) -> None:
        if len(self.form.actions) >= 2 * limits.ORDERS_PER_CYCLE:  # leaving room for blank ones
            raise Refusal(f"A form holds up to {limits.ORDERS_PER_CYCLE} actions. Remove some.")
        free = next(n for n in count(max(number, 1)) if n not in self.form.actions)
        self.action, self.labels = self.form.actions.setdefault(free, {}), {}

    def _add(self, key: str, value: str) -> None:
        self.action[key] = f"{self.action.get(key, '')}\n{value}".strip()

    def _add_to_header(self, key: str, value: str) -> None:
        self.form.header[key] = f"{self.form.header.get(key, '')}\n{value}".strip()

    def _long_answer(self, each: Field) -> str:
        """What stands apart under an action that was left blank is a sign-off."""
        left_blank = not each.inline and each.below[:1] == [""] and not any(self.action.values())
        if left_blank and (each.key.isdecimal() or "asset" in self.labels):
            self._set_aside(each.text)
            return ""
        return _without_rules(each.text)

    def _answer(self, each: Field) -> str:
        """A short answer sits beside its label, or on the first line below that has any text."""
        answer, _, rest = each.text.partition("\n")
        numeric = each.key in ("dice", "influence")
        if numeric and not each.value and not answer[:1].isdigit():
            answer, rest = "", each.text
        self._set_aside(rest)
        return answer.strip()

    def _set_aside(self, text: str) -> None:
        """Lines under no label: the form's title, or remarks for the storytellers."""
        for line in text.split("\n"):
            title = title_in(fields.undecorated(line).strip(" *=_~-"))
            if title and len((title[1] or "").split()) <= 3:
                self._add_to_header("title", title[0])
            elif not _RULE.fullmatch(line):
                self.form.remarks.append(line)


def _without_rules(text: str) -> str:
    """Without the lines of dashes that divide one action from the next."""
    kept = text.split("\n")
    while kept and _RULE.fullmatch(kept[-1]):
        kept.pop()
    return "\n".join(kept)
