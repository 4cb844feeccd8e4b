"""The state of a form while its lines are sorted into a header, actions and remarks."""

from itertools import count

from influence.core import limits
from influence.errors import Refusal
from influence.rulesets.v20.reading.forms import weighing
from influence.rulesets.v20.reading.forms.layout import ACTION_LABELS, Form
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.forms.weighing import Draft
from influence.rulesets.v20.reading.prose.meaning import UNREAD


class Sorter:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.form = Form()
        self.actions: list[Draft] = []
        self.section = "brokering"
        self.open = ""  # the field that an unlabelled line would continue
        self.gap = False  # a blank line has come since the last text
        self.paragraph = 0  # how many remarks came before the last blank line

    @property
    def action(self) -> Draft | None:
        return self.actions[-1] if self.actions and not self.actions[-1].closed else None

    def finish(self) -> Form:
        kept = weighing.orders_among(self.actions, self.form.remarks, self.roster)
        for action in kept:
            if action.vague and not action.is_set_out:
                action.said["verb"] = UNREAD  # so the player is asked
            first = action.number or max(self.form.actions, default=0) + 1
            number = next(n for n in count(first) if n not in self.form.actions)
            self.form.actions[number] = {k: v.strip() for k, v in action.said.items()}
        self.form.header = {key: value.strip() for key, value in self.form.header.items()}
        self.form.has_labels = any({"asset", "prose"} & action.labels.keys() for action in kept)
        return self.form

    def _begin(self, number: int = 0) -> Draft:
        if len(self.actions) >= 2 * limits.ORDERS_PER_CYCLE:  # leaving room for blank ones
            raise Refusal(f"A form holds up to {limits.ORDERS_PER_CYCLE} actions. Remove some.")
        self.actions.append(Draft(number, lead=self.form.remarks[self.paragraph :]))
        self.open = ""
        return self.actions[-1]

    def _close(self) -> None:
        self.open = ""
        if self.actions:
            self.actions[-1].closed = True

    def _has(self, key: str) -> bool:
        said = self.action.said if self.action and key in ACTION_LABELS else self.form.header
        return bool(said.get(key))

    def _continue(self, text: str, joiner: str = "\n") -> None:
        if not self.open:
            self.form.remarks.append(text)
        elif self.action and self.open in ACTION_LABELS:
            self.action.add(
                self.open, text, "\n\n" if self.gap and self.open == "prose" else joiner
            )
            if self.open == "asset" and (named := self.roster.find(text, lenient=True)):
                self.action.actor = named[0].name
        else:
            before = self.form.header.get(self.open)
            self.form.header[self.open] = f"{before}{joiner}{text}" if before else text

    def _remark(self, text: str, *, joined: bool = False) -> None:
        if joined and not self.open and self.form.remarks:
            text = f"{self.form.remarks.pop()} {text}"
        self.form.remarks += [line.rstrip() for line in text.split("\n")]
        self.open = ""
