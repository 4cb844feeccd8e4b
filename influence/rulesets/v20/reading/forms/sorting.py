"""The state of a form while its lines are sorted into a header, actions and remarks."""

from dataclasses import dataclass, field
from itertools import count

from influence.core import limits
from influence.errors import Refusal
from influence.rulesets.v20.reading.forms import loose, sums
from influence.rulesets.v20.reading.forms.layout import ACTION_LABELS, Form
from influence.rulesets.v20.reading.forms.roster import WORD, Roster
from influence.rulesets.v20.reading.prose.meaning import UNREAD
from influence.text import fields


@dataclass
class Draft:
    """An action as it is being read."""

    number: int  # 0 if the player gave none
    said: dict[str, str] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)  # as typed, in order
    actor: str = ""  # the asset's true name, if the parser could tell
    bullet: str = ""  # the shape of the marker that began it, in a list
    headed: bool = False  # by its asset's name, as in "Jace: ..."
    asks: bool = False  # begun by a question to the staff
    vague: bool = False  # begun by a sentence that names the asset, but may be no order
    closed: bool = False

    @property
    def is_set_out(self) -> bool:
        return bool(self.labels or self.headed or self.bullet or self.number)

    def add(self, key: str, value: str, joiner: str = "\n") -> None:
        self.said[key] = f"{self.said[key]}{joiner}{value}" if self.said.get(key) else value


class Sorter:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.form = Form()
        self.actions: list[Draft] = []
        self.section = "brokering"
        self.open = ""  # the field that an unlabelled line would continue
        self.gap = False  # a blank line has come since the last text

    @property
    def action(self) -> Draft | None:
        return self.actions[-1] if self.actions and not self.actions[-1].closed else None

    def finish(self) -> Form:
        kept = [action for action in self.actions if self._counts(action)]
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
        self.actions.append(Draft(number))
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

    def _is_only_talk(self, action: Draft) -> bool:
        """Whether a plain sentence only previews or recalls what the form sets out properly."""
        if action.is_set_out:
            return False
        firm = [each for each in self.actions if each.said.get("prose") and not each.vague]
        formal = [each for each in firm if each.is_set_out]
        if action.vague:
            is_a_deed = bool(firm) and loose.tells_of_a_deed(action.said.get("prose", ""))
            has_an_order = any(each.actor == action.actor for each in firm)
            return has_an_order or not (is_a_deed or self._has_an_aim(action))
        return bool(formal) and (action.asks or any(each.actor == action.actor for each in formal))

    def _has_an_aim(self, action: Draft) -> bool:
        """Whether the words name a target or count dice, as orders do and chat seldom does."""
        prose = action.said.get("prose", "")
        counts_dice = "dice" in action.said or sums.in_prose(prose) or sums.spent_in_prose(prose)
        return bool(counts_dice) or self.roster.names_a_target(prose)

    def _counts(self, action: Draft) -> bool:
        """An action that orders nothing is dropped, and any words in it become a remark."""
        said = action.said
        prose, asset = said.get("prose", ""), fields.bare(said.get("asset", ""))
        if asset and not prose and (named := self.roster.find(asset)):
            description, rest = loose.described(asset[named[0].end :], self.roster)
            if len(WORD.findall(rest)) > 1:  # "Resource: Owl - tail Bo"
                said["asset"], said["prose"] = asset[: named[0].end] + description, rest
                prose = rest
        after_name = prose.partition(asset)[2] if asset and asset in prose else prose
        idle = loose.is_idle(after_name, self.roster) or not fields.bare(prose)
        idle = idle or (not action.labels and self.roster.only_lists(prose))
        if fields.bare(said.get("verb", "")):
            return True
        if self._is_only_talk(action):
            orders = False
        elif asset and not prose:
            orders = bool(action.labels) or "dice" in said
        elif asset or action.labels or self.roster.find(prose):
            orders = not idle
        else:  # an item of a list counts if its neighbours are actions
            among = any(each.actor and each.bullet == action.bullet for each in self.actions)
            orders = not idle and (bool(action.number) or "dice" in said) and among
        words = [text for key, text in said.items() if key == "prose" or text not in prose]
        if not orders and (words := [each for each in words if fields.bare(each) or "(" in each]):
            self.form.remarks += " - ".join(words).split("\n")
        return orders
