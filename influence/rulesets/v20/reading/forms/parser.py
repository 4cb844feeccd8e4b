"""Sorts a form's lines into its header, its actions and remarks. No line is dropped."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from influence.core import limits
from influence.errors import Refusal
from influence.rulesets.v20.reading.forms import asides, cells, lines, loose, sections, shares, sums
from influence.rulesets.v20.reading.forms.layout import ACTION_LABELS, SECTIONS, Form
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.forms.unlabelled import ITEM, UnlabelledSorter
from influence.rulesets.v20.reading.forms.weighing import Draft
from influence.rulesets.v20.rules import actions
from influence.text import escapes, fields
from influence.text.fields import Field
from influence.text.names import fold, plain_punctuation

_TALLY = re.compile(r"[0-9] ?(?:/|of|out of) ?[0-9]")
_A_TERM = re.compile(r"(?:[\w'&]+\W+){1,5}[0-9]+(?: ?di[c]?e)?\W*(?:\(.*\))?")
_UNFINISHED = re.compile(r"\b(?:the|an?|to|of|and|with|for|have|send|want|like|my|on|at)$")
_HEADED = re.compile(r"(?:[\w.']+ ){0,3}[\w.']+(?: ?\([^()]*\))?(?: ?[:>=|~\t]| -)")
_ANY_LABEL = re.compile(r"([A-Za-z]+(?: [a-z]+){0,2}): (.+)")
_YES_OR_NO = re.compile(r"(?i:y|n|yes|no)\W*")
_A_TITLE = re.compile(r'"[^"]{1,40}"')


def parse(text: str, roster: Roster) -> Form:
    text = limits.within(text, limits.TEXT_LENGTH, "The form")
    if "\n" not in text.strip():  # typed for a game, and then pasted on the web
        text = escapes.expand(text)
    if text.count("\n") > limits.FORM_LINES:
        raise Refusal(f"A form takes up to {limits.FORM_LINES:,} lines. Shorten it.", code="limit")
    loose.require_readable(text)
    parser = _Parser(roster.with_hires(sections.called(text)))
    found = _unwrapped(list(lines.read(text)), parser.roster)
    if not any(each.key in ("asset", "name") for each in found):
        found = _with_asset_labels(found, parser.roster)
    if not any(each.key in ("asset", "name") for each in found):
        found = [_without_its_label(each, parser.roster) for each in found]
    following: list[Field | None] = [None]
    for each in reversed(found[1:]):
        following.append(each if each.label or each.key.isdecimal() else following[-1])
    for each, next_label in zip(found, reversed(following), strict=False):
        parser.take(each, next_label)
    return parser.finish()


def _with_asset_labels(found: Sequence[Field], roster: Roster) -> list[Field]:
    """Any label over an asset's bare name, as in "Unit: Owl", is the player's own for it.

    It must come again, or else open a paragraph whose next line has a label too.
    """
    typed = [_ANY_LABEL.match(f"{each.label} {each.inline}".strip()) for each in found]
    naming = [
        line
        if line
        and each.key in (lines.LOOSE, "title")
        and _labels_an_asset(line[1], line[2], roster)
        else None
        for each, line in zip(found, typed, strict=True)
    ]
    counts = Counter(line[1] for line in naming if line)
    relabelled = list(found)
    for n, (line, below) in enumerate(zip(naming, [*typed[1:], None], strict=False)):
        if line and counts[line[1]] > 1:
            relabelled[n] = Field("asset", line[2], label=f"{line[1]}:")
        elif line and below and not (roster.find(f"{line[1]} {below[0]}") or _is_within(found, n)):
            relabelled[n] = Field("asset", f"{line[2]} ({line[1]})", label=f"{line[1]}:")
    return relabelled


def _is_within(found: Sequence[Field], n: int) -> bool:
    """Under another line, "Ward: Jace" is more likely a detail of that one's action."""
    return n > 0 and found[n - 1].key != "title" and bool(found[n - 1].inline.strip())


def _labels_an_asset(label: str, name: str, roster: Roster) -> bool:
    if label == "Title" or not (roster.find(name) and roster.only_lists(name)):
        return False
    says_more = roster.names_a_target(label) or asides.is_idle(label, roster)
    return not (says_more or roster.describes(label) or fold(label) in actions.NAMES)


def _without_its_label(each: Field, roster: Roster) -> Field:
    """Where no label names an asset, "Plan: Owl tails Bo" is a sentence like any other."""
    names_one = each.key == "prose" and next(loose.may_act(each.inline, roster), None)
    return Field(lines.LOOSE, each.inline) if names_one else each


def _unwrapped(found: Sequence[Field], roster: Roster) -> list[Field]:
    """Joins the lines of a sentence that an editor has wrapped."""
    joined: list[Field] = []
    for each in found:
        last = joined[-1].inline if joined and joined[-1].key == lines.LOOSE else ""
        line = last.rpartition("\n")[2]
        if each.key == lines.LOOSE and len(line) > 55 and each.inline[:1].isalnum():
            named = [name for name in roster.find(each.inline) if name.start <= len("the ")]
            goes_on = each.inline[0].islower() and not named and line[-1] not in ".!?)"
            is_apart = ITEM.match(each.inline) or _HEADED.match(plain_punctuation(each.inline))
            if (goes_on or _UNFINISHED.search(line)) and not is_apart:
                joined[-1].inline = f"{last}\n{each.inline}"
                continue
        joined.append(each)
    return joined


class _Parser(UnlabelledSorter):
    """Takes the lines that have a label or a heading, and hands on the rest."""

    def take(self, each: Field, next_label: Field | None) -> None:
        if each.key == lines.RULE or (
            each.key == lines.LOOSE and not fields.undecorated(each.inline)
        ):
            self.gap, self.paragraph = True, len(self.form.remarks)
            if each.key == lines.RULE and self._has(self.open):
                self.open = ""
            return
        if each.key == lines.LITERAL and self._is_a_row(each.inline):
            self._loose(each.inline, None)
        elif each.key == lines.LITERAL:
            self._continue(each.inline)
        elif each.key == lines.REMARK:
            self._remark(each.inline)
        elif each.key == lines.MORE:
            self.open = "prose" if self.action else ""
            self._continue(each.inline)
        elif self._is_a_term(each):
            self.open = "dice"
            self._continue(f"{each.label} {fields.undecorated(each.inline)}".strip())
        elif each.key.isdecimal():
            self._heading(each)
        elif each.key == lines.LOOSE:
            self._loose(each.inline, next_label)
        else:
            answer, rest = each.inline, ""
            # In a paragraph, the next order may follow on this line.
            if each.key in ("dice", "influence"):
                answer, rest = loose.before_another_order(answer, self.roster)
            self._labelled(replace(each, inline=answer))
            if rest:
                self._loose(rest, None)
        self.gap = False

    def _is_a_row(self, text: str) -> bool:
        """Whether a line that starts with a bar is a row of a table that has no header."""
        labelled = self.open and (self.action is None or self.action.labels)
        opening = "|".join(text.split("|")[:2])
        return not labelled and text.endswith("|") and bool(self.roster.find(opening))

    def _heading(self, each: Field) -> None:
        action = self.action
        if action and each.inline and "asset" in action.labels and "prose" not in action.said:
            self.open = "prose"  # "Action 2: Scout the docks", under its Resource Name
            action.add("prose", each.inline)
            return
        self._begin(int(each.key))
        rest = each.inline.strip(" *=_~#<>-")
        if _A_TITLE.fullmatch(plain_punctuation(rest)) and not self.roster.find(rest):
            self._remark(rest)
        elif rest:
            self._loose(rest, None, listed=True)

    def _labelled(self, each: Field) -> None:
        key, value, action = self._key(each), each.inline, self.action
        if self._is_about_the_character(key, value):
            self._remark(f"{each.label} {value}".strip())
        elif key == lines.MORE:
            self.open = "prose"
            self._continue(f"{each.label} {value}")
        elif action and self._continues_prose(action, key, each):
            self._continue(f"{each.label} {value}".strip())
        elif key == "prose" and self._lists_actions(each):
            self._close()
            self._loose(value, None, listed=True)
        elif key in ACTION_LABELS:
            if action and key == "asset" and self._has_only_a_kind(action):
                action.add("type", action.said.pop("asset"))
            elif action is None or self._begins_an_action(action, key, each):
                action = self._begin()
            action.labels.setdefault(key, each.label)
            self.open = key
            if key == "asset" and (named := self.roster.find(value, lenient=True)):
                action.actor = named[0].name
                action.said.pop("asset", "") if action.said.get("asset") == value else None
            action.add(key, value, " " if key == "asset" else "\n")
        else:
            self.section = key if key in SECTIONS else self.section
            self.open = f"{self.section} explanation" if key == "explanation" else key
            self._continue(value, "\n")

    def _key(self, each: Field) -> str:
        action = self.action
        if each.key == "name":
            is_an_asset = self.actions or "player" in self.form.header
            return "asset" if is_an_asset or self.roster.find(each.inline) else "player"
        if each.key == "asset" and not self.actions and _YES_OR_NO.fullmatch(each.inline):
            return "resources"
        if each.key == "resources" and action and not action.said:
            return "asset"
        if each.key == "explanation" and action and self.open not in SECTIONS:
            return "prose"
        if each.key == "type" and fold(fields.bare(each.inline)) in actions.NAMES:
            return "verb"
        if each.key == "title" and action and action.actor and not self._has("prose"):
            return lines.MORE  # a memo's "Re: Gina"
        return "dice" if each.key == "base" else each.key

    def _is_about_the_character(self, key: str, value: str) -> bool:
        """Their areas or rating above the actions, or a tally like "Influence used: 2 of 3"."""
        if self.action is None:
            above = key in ("area", "influence") or (key == "dice" and bool(self.actions))
            return above or (key == "dice" and bool(self.roster.find(value)))
        apart = self.gap and self.open in ("dice", "") and self._has("dice")
        tally = _TALLY.match(value) and (self.gap or self.open == "dice")
        if key != "influence":
            return False
        is_shared_out = len(list(shares.in_text(f"Influence: {value}", self.roster))) > 1
        return bool(apart or tally or self.roster.find(value) or is_shared_out)

    def _continues_prose(self, action: Draft, key: str, each: Field) -> bool:
        """Within an action's text, "Who: her sire, I think" is more of that text."""
        if self.open != "prose" or " " in each.label.strip(" :?-") or key == "prose":
            return False
        if each.label.endswith("?") and "?" not in "".join(action.labels.values()):
            return True
        if key == "asset":
            same_label = each.label == action.labels.get(key)
            return "asset" in action.said and not same_label and not self.roster.find(each.inline)
        first = next(iter(action.labels), "")
        return key in self.form.header or (key in action.labels and key != first)

    def _lists_actions(self, each: Field) -> bool:
        """Whether this is "Actions:" over a list, and not the label of one action's words."""
        action = self.action
        if action and not self._has("prose"):
            return False
        return fold(each.label.strip(":-=*_ ")) in ("actions", "orders") and not each.inline

    def _has_only_a_kind(self, action: Draft) -> bool:
        typed = action.said.get("asset", "")
        return bool(typed) and "prose" not in action.said and self.roster.describes(typed)

    def _begins_an_action(self, action: Draft, key: str, each: Field) -> bool:
        """A field that the action already has begins the next, unless it only adds to it."""
        if key == "asset" and key not in action.labels and action.said.get(key):
            named = self.roster.find(each.inline, lenient=True)
            return not named or named[0].name != action.actor
        if key not in action.labels:
            return False
        if key in ("prose", "dice"):
            return each.label == action.labels[key]
        return key == "asset" or key == next(iter(action.labels)) or "prose" in action.labels

    def _is_a_term(self, each: Field) -> bool:
        """Whether this is one line of an itemised sum of dice."""
        action = self.action
        if action is None or each.key not in (
            lines.LOOSE,
            "expertise",
            "influence",
            "dice",
            "base",
        ):
            return False
        if each.key == "base":
            return "dice" not in action.said or self.open == "dice"
        text = sums.in_digits(each.inline)
        if self.open != "dice" or not re.search(r"[0-9]", text) or _TALLY.search(text):
            return False
        others = [named for named in self.roster.find(each.inline) if named.name != action.actor]
        if each.label == action.labels.get("dice") or others:
            return False
        if self.gap and self._has("dice") and "\n" not in action.said["dice"]:
            return each.key == "dice" or text.lstrip().startswith(("+", "="))
        if each.key == "influence" and not re.search(r"\n|^[Bb]ase", action.said.get("dice", "")):
            return False  # the form's own Influence Dice line
        bare = fields.undecorated(text).lstrip("+ ")
        short = (bare[:1].isdigit() or bool(_A_TERM.fullmatch(bare))) and not ITEM.match(bare)
        return cells.is_dice(text, self.roster) or (short and not asides.is_for_staff(text))
