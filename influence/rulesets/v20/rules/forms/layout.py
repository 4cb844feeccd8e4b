"""A form's text, to fields and back."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from influence import limits
from influence.errors import Refusal
from influence.text import fields
from influence.text.fields import Field
from influence.text.names import plain_punctuation, quoted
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
LABELS = fields.Labels(
    {
        "title": "title,title of +request,title of request,subject",
        "player": "player name,player,character,character name,pc,pc name",
        "window": "influence submission window,submission window,window,dates,cycle,period,"
        "influence window,influence cycle",
        "brokering": "power brokering used,power brokering,brokering,brokering used,pb,pb used",
        "resources": "resources used,resources,using resources,hires",
        "explanation": "explanation,explain,expl",
        "name": "name",
        "asset": "resource name,resource,asset,asset name,name of resource,who,agent,contact,"
        "contact name,ally,ally name,spy,spy name,retainer,retainer name,backup",
        "type": "type of resource,resource type,type,asset type,type of asset,kind",
        "area": "area of influence,areas of influence,area,aoi,influence area",
        "expertise": "area of expertise,areas of expertise,expertise,aoe,specialty",
        "verb": "action type,type of action,kind of action",
        "target": "target,targets,against",
        "location": "location,place,where,at",
        "influence": "influence dice,influence,influence used,influence dice used,inf,inf dice",
        "marks": "options,damage",
        "prose": "action,orders,order,task,description,details,action description,what",
        "dice": "expected dice,dice,dice expected,pool,dice pool,expected pool,expected,"
        "expected roll,total dice,exp dice",
    }
)
_LONG_TEXT = ("prose", "explanation")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_HEADING = re.compile(
    rf"\[?(?:(?:action|order|act)\s{{0,3}}(?:#|no\.?)?\s?([0-9]{{1,3}}|{'|'.join(_NUMBERS)})"
    rf"|({'|'.join(_ORDINALS)}|[0-9](?:st|nd|rd|th)) action|([0-9]{{1,2}})(?=[.):]?\s*$))"
    r"(?:[\s*_=~#\]]{0,80}(?:$|[-:.)]+[\s*_=~#-]*))",
    re.IGNORECASE,
)
_RULE = re.compile(r"[\s=_*~#-]*")
# Some clients join a paste into one line. The form's own labels show where it breaks.
_RUN_TOGETHER = re.compile(
    r"(?<=[\s|;,])(?=(?:player name|influence submission window|power brokering used|"
    r"resources used|explanation|action #?[0-9]{1,2}|resource name|type of resource|"
    r"areas? of (?:influence|expertise)|(?<!of )(?<!an )action|location|(?<!attack )"
    r"(?<!defend )target|influence dice|expected dice) ?:)",
    re.IGNORECASE,
)


@dataclass
class Form:
    header: dict[str, str] = field(default_factory=dict)
    actions: dict[int, dict[str, str]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)  # greetings, sign-offs and asides


def looks_like_a_form(text: str) -> bool:
    keys = {each.key for each in _fields(text)}
    return {"asset", "prose"} <= keys and bool(keys & {"window", "dice"})


def parse(text: str) -> Form:
    form = Form()
    action: dict[str, str] | None = None
    section = "brokering"
    for each in _fields(limits.within(text, limits.TEXT_LENGTH, "The form")):
        key = each.key
        if key == "name":
            key = "player" if action is None and "player" not in form.header else "asset"
        if key == "heading":
            numeral, _, each.inline = each.inline.partition(" ")
            action = _new_action(form, int(numeral))
            if each.text and not _RULE.fullmatch(each.text):
                action["heading"] = each.text
        elif key in ACTION_LABELS:
            if action is None or (
                key in action and (key == "asset" or "asset" in action) and key != "prose"
            ):
                action = _new_action(form, max(form.actions, default=0) + 1)
            elif key == "prose" and action.get("prose") and "dice" in action:
                action = _new_action(form, max(form.actions) + 1)
            value = _value(form, each)
            action[key] = f"{action[key]}\n{value}".strip() if key in action else value
        elif key == "explanation" and action and section not in form.header:
            action["prose"] = f"{action.get('prose', '')}\n{each.text}".strip()
        elif key:
            section = key if key in ("brokering", "resources") else section
            key = f"{section} explanation" if key == "explanation" else key
            value = _value(form, each)
            form.header[key] = f"{form.header.get(key, '')}\n{value}".strip()
        else:
            _set_aside(form, each.text)
    for number, action in list(form.actions.items()):
        if heading := action.pop("heading", ""):
            action["prose"] = "\n".join(filter(None, (action.get("prose"), heading)))
        if not any(fields.bare(action.get(key, "")) for key in ("asset", "prose", "verb")):
            del form.actions[number]
    return form


def written(form: Form) -> str:
    header = [
        fields.written(label, form.header[key])
        for key, label in {"title": "Title", **HEADER_LABELS}.items()
        if key in form.header
    ]
    actions = [
        "\n".join(
            [f"Action {number}:"]
            + [
                fields.written(label, action[key])
                for key, label in ACTION_LABELS.items()
                if key in action
            ]
        )
        for number, action in sorted(form.actions.items())
    ]
    remarks = [fields.LITERAL + line for remark in form.remarks for line in remark.split("\n")]
    return "\n\n".join(filter(None, ["\n".join(remarks), "\n".join(header), *actions]))


def _fields(text: str) -> Iterator[Field]:
    lines = text.split("\n")
    crowded = max(len(_RUN_TOGETHER.findall(line)) for line in lines)
    starts = sum(1 for line in lines if (f := fields.labelled(line, LABELS)) and f.key == "dice")
    if crowded >= 2 and not starts:
        text = "\n".join(part.rstrip(" |;,") for part in _RUN_TOGETHER.split(text))
    return fields.read_fields(text, _read_line)


def _read_line(line: str) -> Field | None:
    if line.lstrip().startswith(fields.LITERAL.strip()):
        return None
    bare = fields.undecorated(line)
    heading = _HEADING.match(plain_punctuation(bare[:200]))
    # A number alone is a heading only when it is marked as one: "Expected Dice:" may sit above it.
    if heading and not (heading[3] and line.strip().isdigit()):
        word = (heading[1] or heading[2] or heading[3]).lower()
        spelled = [
            n for words in (_NUMBERS, _ORDINALS) for n, w in enumerate(words, 1) if w == word
        ]
        number = spelled[0] if spelled else int(word.rstrip("stndrh"))
        return Field("heading", f"{number} {bare[heading.end() :]}")
    return fields.labelled(line, LABELS)


def _new_action(form: Form, number: int) -> dict[str, str]:
    if len(form.actions) >= 2 * limits.ORDERS_PER_CYCLE:
        raise Refusal(f"A form holds up to {limits.ORDERS_PER_CYCLE} actions. Remove some.")
    free = next(n for n in count(max(number, 1)) if n not in form.actions)
    return form.actions.setdefault(free, {})


def _value(form: Form, each: Field) -> str:
    if each.key in _LONG_TEXT:
        lines = each.text.split("\n")
        while len(lines) > 1 and _RULE.fullmatch(lines[-1]):
            lines.pop()
        return "\n".join(lines)
    if not each.inline and each.key not in ("dice", "influence"):
        each.below[:] = each.text.split("\n")  # the answer may sit a blank line below its label
    _set_aside(form, each.rest)
    return each.value


def _set_aside(form: Form, text: str) -> None:
    """Lines under no label: the form's title, or remarks for the storytellers."""
    for line in text.split("\n"):
        title = TITLE.fullmatch(plain_punctuation(fields.undecorated(line)).strip(" *=_~-"))
        if title and not title[2].strip(" -:0123456789/#") and len((title[1] or "").split()) <= 3:
            form.header["title"] = f"{form.header.get('title', '')}\n{title[0]}".strip()
        elif not _RULE.fullmatch(line):
            form.remarks.append(line)


def mend(form: Form, what: str, value: str) -> None:
    """Sets one field, named as "window" or "2/Resource Name". "2" with "drop" removes an action."""
    number, slash, label = (
        part.strip() for part in what.lower().removeprefix("action").partition("/")
    )
    if not number.isdecimal():
        key = LABELS.key(what)
        if key not in ("title", "player", "window", "brokering", "resources"):
            raise Refusal(
                f"The top of a form has no field {quoted(what)}. It has Title, Player Name, "
                "Window, Power Brokering and Resources; for an action's, put its number first, "
                "as in 2/Expected Dice."
            )
        form.header[key] = value
        return
    action = form.actions.get(int(number[:4]))
    key = {"name": "asset"}.get(found := LABELS.key(label) or "", found)
    if action is None:
        raise Refusal(f"That form has no action {number}. +influence/mend shows it.")
    if not slash and value.lower() in ("", "drop", "remove", "delete"):
        del form.actions[int(number)]
    elif key not in ACTION_LABELS:
        raise Refusal(
            f"Say which field, as in {number}/Expected Dice=8, or type {number}=drop. An action "
            f"has {listed(ACTION_LABELS.values())}."
        )
    else:
        action[key] = value
