"""Decides where a line with no label goes: to a new action, the open one, or the remarks."""

import re

from influence.core import limits
from influence.rulesets.v20.reading.forms import asides, cells, layout, loose, shares, sums
from influence.rulesets.v20.reading.forms.layout import ACTION_LABELS
from influence.rulesets.v20.reading.forms.leads import Piece
from influence.rulesets.v20.reading.forms.patterns import WORD
from influence.rulesets.v20.reading.forms.sorting import Sorter
from influence.rulesets.v20.reading.forms.weighing import Draft
from influence.rulesets.v20.rules import actions
from influence.text import fields
from influence.text.fields import Field
from influence.text.names import fold, plain_punctuation

ITEM = re.compile(
    r"[\s*_>]*(?:(?:[(\[#]([0-9]{1,2})[)\].:]?|([0-9]{1,2})(?:[.):]| -|\ufe0f?\u20e3)"
    r"|\(?[a-hA-H][.)]|\(?(?:[IVX]{1,4}|[ivx]{1,4})[.)]|(?:- )?[(\[][\WxX]?[)\]])"
    r"[*_]*(?:\s+|(?<=[0-9][.)])(?=[A-Z]))|[-*+o\u00b7\u2022\u2023\u2190-\u2bff\uf0b7\ufe0f\U0001f300-\U0001faff]+>?\s+)"
)
_BY_KIND = re.compile(
    rf"[\[<]?(?:my )?({loose.KINDS})(?: ?(?:#?[0-9]|\([0-9]\)|actions?|orders?))*"
    r"[\s*_=~\]>]*(?:$|[:=\t]|-+(?:\s|$))[\s*_=~-]*",
    re.IGNORECASE,
)
_UNKNOWN_NAME = re.compile(r"((?:[A-Z][\w.']* ?){1,4})(?:\([^()]*\) ?)?(?::| -+ |\|)\s*")
_A_HEADING = re.compile(
    r"((?:the|my|our) )?+(?!goal|plan|idea|point|reason|aim|dice|pool|math|catch|question|note)"
    r"[\w'.]+(?: [\w']+)? ?(?:\([^()]*\) ?)?(?::| -+ |\|)\s*",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"\W*(?:he|she|they|it|his|her|their|if)\b|.*\b(?:him|them)\b", re.IGNORECASE)
_IN_PASSING = re.compile(r", (?:who|for (?:his|her|their) part|meanwhile|however)\b")
_KEYED_DICE = re.compile(r"(?:\W*[a-e1-9]\) \+?[0-5]\b(?: dic?e| inf\w*)?)+\W*", re.IGNORECASE)
_NO_NUMBER = re.compile(r"\D+")
_LONG_ANSWERS = ("prose", "brokering explanation", "resources explanation")


class UnlabelledSorter(Sorter):
    def _loose(self, line: str, next_label: Field | None, *, listed: bool = False) -> None:
        item = ITEM.match(plain_punctuation(line))
        text = fields.undecorated(line[item.end() :] if item else line)
        title = layout.title_in(text.strip(" *=_~-"))
        if not text:
            self.gap = True
        elif self._awaits_an_answer(text):
            self._continue(text)
        elif self._is_enclosed(next_label) and not self._names_the_next(text, next_label):
            self._continue(line.strip())
        elif self.action and self._describes_the_asset(self.action, text):
            self.action.add("type", text, ", ")
        elif _KEYED_DICE.fullmatch(line) and any(each.actor for each in self.actions):
            self._remark(line.strip())
            self._close()
        elif title and len((title[1] or "").split()) <= 3:
            self.open = "title"
            self._continue(title[0])
        elif not self._under_a_kind(text, item):
            listed = listed or bool(item and self._is_next(item))
            above = self.action if not self.gap and self._has("prose") else None
            in_a_run = bool(above and not above.labels and "\n" not in above.said["prose"])
            found = loose.pieces(text, self.roster, listed=listed, in_a_run=in_a_run)
            is_plain = not (item or found[0].actor or found[0].for_staff)
            if is_plain and (stranger := self._unknown_heading(text)):
                action = self._begin()
                action.said["asset"], action.headed = stranger[0].strip(" :|-"), True
                found = [Piece(text[stranger.end() :])]
            elif item and not found[0].actor and self._is_next(item) and not found[0].for_staff:
                self._begin_item(item)
            elif item and not any(piece.actor for piece in found):
                found = [Piece(line.strip(), for_staff=found[0].for_staff)]
            for index, piece in enumerate(found):
                self._piece(piece, None if index else item, opens_line=not index)

    def _awaits_an_answer(self, text: str) -> bool:
        """A short answer may sit on the line below its label."""
        if not self.open or self.open in _LONG_ANSWERS or self._has(self.open):
            return False
        if self.open in ("dice", "influence"):
            return cells.is_dice(text, self.roster) or text[:1].isdigit()
        if self.open == "asset":
            return not asides.is_for_staff(text)
        return len(WORD.findall(text)) <= 8 and not self.roster.find(text)

    def _describes_the_asset(self, action: Draft, text: str) -> bool:
        """Whether this is a field under a label of the player's own, such as "Sort: Spy"."""
        label, _, answer = text.partition(": ")
        is_a_field = action.labels and " " not in label and _NO_NUMBER.fullmatch(answer)
        return bool(is_a_field) and not self._has("prose") and self.roster.describes(answer)

    def _is_enclosed(self, next_label: Field | None) -> bool:
        """Whether a later field of this action is still to come, so that its text goes on."""
        action = self.action
        if action is None or next_label is None or self.open != "prose":
            return False
        later = next_label.key in ACTION_LABELS.keys() - action.said.keys() - {"asset"}
        return later and bool(action.labels)

    def _names_the_next(self, text: str, next_label: Field | None) -> bool:
        named = self.roster.find(text)
        if not named or self.action is None or named[0].name == self.action.actor:
            return False
        return self.gap and self._has("prose") and cells.heads(text, named[0], self.roster)

    def _under_a_kind(self, text: str, item: re.Match[str] | None) -> bool:
        """Takes "Spies:" as a heading, and "Spy: ..." as an action."""
        heading = _BY_KIND.match(plain_punctuation(text))
        if heading is None:
            return False
        rest, action = text[heading.end() :], self.action
        named = self.roster.find(rest)
        in_its_words = rest and action and "prose" in action.labels and self.open == "prose"
        if self._has("asset") and not named and (in_its_words or not self._has("prose")):
            return False
        if not rest or asides.is_idle(rest, self.roster) or self.roster.describes(rest):
            if not action or action.said:
                self._close()
            if rest:
                self._remark(text)
            return True
        if not action or action.said:
            action = self._begin_item(item) if item else self._begin()
        if not named:
            stranger = _UNKNOWN_NAME.match(f"{rest}:")
            is_a_name = stranger and fold(stranger[1].split()[0]) not in actions.NAMES
            name = stranger[0][: len(rest)] if stranger and is_a_name else ""
            action.said |= {"asset": name.strip(" :|-") or heading[1], "type": heading[1]}
            rest = rest[len(name) :]
        if rest:
            self.gap = False
            self._loose(rest, None, listed=True)
        return True

    def _is_next(self, item: re.Match[str]) -> bool:
        """Whether this item is the next of a list of actions, and not a detail of one."""
        action, number = self.action, int(item[1] or item[2] or 0)
        if action is None or not action.said or (number == 1 and not action.is_set_out):
            return bool(number) or not self.open.endswith("explanation")
        if action.bullet != _shape(item):
            return False
        return number == action.number + 1 if number else self._has("prose")

    def _begin_item(self, item: re.Match[str]) -> Draft:
        action = self.action
        if action is None or action.said:
            action = self._begin(int(item[1] or item[2] or 0))
            action.bullet = _shape(item)
        return action

    def _piece(self, piece: Piece, item: re.Match[str] | None, *, opens_line: bool) -> None:
        action, text = self.action, piece.text.strip()
        if piece.actor and self._is_a_new_order(piece, item, opens_line=opens_line):
            self._order(piece, item, opens_line=opens_line)
        elif piece.for_staff or self._is_a_signature(text):
            self._remark(text, joined=not opens_line)
            if action and self._has("prose") and not action.labels:
                self._close()
        elif action and self._belongs(action, piece, opens_line=opens_line):
            self._words(action, text, "\n" if opens_line else " ")
        elif self.open.endswith("explanation") and not (self.gap and self._has(self.open)):
            self._continue(text, "\n" if opens_line else " ")
        else:
            self._remark(text, joined=not opens_line)
        self.gap = False

    def _unknown_heading(self, text: str) -> re.Match[str] | None:
        """In a run of "Jace: ..." lines, "The birds: ..." is an action too, whoever is meant."""
        if not (
            self.action and self.action.headed and not self.action.labels and self._has("prose")
        ):
            return None
        plain = plain_punctuation(text)
        heading = _A_HEADING.match(plain)
        if heading is None:
            return None
        rest = plain[heading.end() :]
        has_a_pool = sums.in_prose(rest) or cells.with_dice(rest, self.roster)[1]
        another = self._has("dice") and has_a_pool and not cells.is_dice(rest, self.roster)
        return heading if another or heading[1] else None

    def _is_a_new_order(
        self, piece: Piece, item: re.Match[str] | None, *, opens_line: bool
    ) -> bool:
        assert piece.actor is not None
        name, action = piece.actor.name, self.action
        if piece.vague and len(self.actions) >= limits.ORDERS_PER_CYCLE:
            return False  # mere mentions must not get a long letter refused
        set_apart = bool(item) or (opens_line and cells.heads(piece.text, piece.actor, self.roster))
        explaining = self.open.endswith("explanation") and not (self.gap or set_apart)
        if explaining and (not opens_line or fields.bare(self.form.header.get(self.open) or "?")):
            return False
        if action and not action.said.get("asset"):
            return bool(name) or not self._has("prose")
        if action and name and name == action.actor:
            again = self._is_next(item) if item else set_apart and self.gap
            return again and self._has("prose")
        is_described = piece.actor.by in ("description", "hint") and not sums.in_prose(piece.text)
        awaits = action and (not self._has("prose") or self._only_names_its_asset(action))
        if awaits and (is_described or piece.vague) and not (self.gap or (set_apart and name)):
            return False  # these are the words that a bare name was waiting for
        if action and action.headed and is_described and not opens_line:
            return False  # in "Lola: have my editor run it", Lola is the editor
        is_within = action and action.labels and self.open == "prose"
        return not is_within or self.gap or set_apart

    def _order(self, piece: Piece, item: re.Match[str] | None, *, opens_line: bool) -> None:
        assert piece.actor is not None
        action, text, named = self.action, piece.text.rstrip(), piece.actor
        host = action if self._has("prose") and self.open and not (self.gap or item) else None
        if item and (action is None or action.said):
            action = self._begin_item(item)
        elif action is None or action.said.get("asset") or self._has("dice"):
            action = self._begin()
        host = None if host is action else host
        # Under one asset's heading, a sentence about another is more often a detail than an order.
        over = host.host if host and host.vague and not host.is_set_out else host
        is_a_detail = over and over.headed and not (opens_line or sums.in_prose(text))
        action.vague, action.host = piece.vague or bool(is_a_detail), host
        action.asks = asides.asks_the_staff(text)
        action.actor, action.by_pronoun = named.name, named.by == "pronoun"
        action.said["asset"] = named.name if action.by_pronoun else text[named.start : named.end]
        self.open = ""
        in_passing = _IN_PASSING.match(text, named.end) or (piece.vague and not opens_line)
        if text.startswith((",", " is "), named.end) and not (item or action.is_set_out):
            # Running text has no headings, and "Lads, ..." may be said to the staff.
            is_described = named.by in ("description", "hint")
            action.vague |= is_described and text[named.end] == ","
            in_passing = in_passing or is_described or not opens_line
        if cells.addresses(text, named) and not self.roster.names_a_target(text):
            self.form.remarks.append(text)
            action.addressed, text = True, ""
        elif cells.heads(text, named, self.roster) and not in_passing:
            action.headed = True
            if WORD.search(before := text[: named.start]):
                action.add("type", before.strip(" ([:-|*"))
            text = text[named.end :].lstrip("*_\"'\u201d")
        elif ")" not in text[: named.end]:
            text = text.removeprefix("(")  # a sentence in brackets, which describes nothing
        self._words(action, text, "\n")

    def _belongs(self, action: Draft, piece: Piece, *, opens_line: bool) -> bool:
        """Whether unlabelled words go on the action that is open."""
        is_anothers = piece.actor and piece.actor.by == "name" and piece.actor.name != action.actor
        if is_anothers and self.open != "prose" and (opens_line or self._has("prose")):
            return False
        if action.labels and not (opens_line or self.open):
            return False  # the start of its line was a remark
        if not action.labels and self._only_names_its_asset(action):
            return not ITEM.match(piece.text) or not self.gap
        if not self._has("prose"):
            return bool(action.said.get("asset")) or not self.gap or not action.labels
        if not opens_line:
            return self.open in ("prose", "dice")
        if not self._has("dice") and cells.is_dice(piece.text, self.roster):
            return True
        if self.open == "prose" and (not self.gap or action.labels or action.addressed):
            return True
        if self.open in ACTION_LABELS.keys() - {"dice", "influence"} and not self.gap:
            return True  # under a short answer, such as "Assigned to: Owl"
        is_labelled = _UNKNOWN_NAME.match(piece.text) and not self.gap and self.open
        goes_on = piece.actor or _GOES_ON.match(piece.text) or sums.in_prose(piece.text)
        return bool(is_labelled or (goes_on and (not action.labels or not self.gap) and self.open))

    def _only_names_its_asset(self, action: Draft) -> bool:
        """After "Both dice on Owl." or "Next, Owl.", the order itself is still to come."""
        prose = action.said.get("prose", "")
        is_short = 0 < len(prose) < 80 and "dice" not in action.said
        return is_short and self.roster.only_lists(shares.without_dice(prose, self.roster))

    def _words(self, action: Draft, text: str, joiner: str) -> None:
        """Adds unlabelled words: any description of the asset, then its orders, then its dice."""
        if not self._has("prose"):
            name = None if self._has("asset") else _UNKNOWN_NAME.match(text)
            if name and not (fold(name[1]) in actions.NAMES or self.roster.names_a_target(name[1])):
                action.said["asset"], text = name[0].strip(" :|-"), text[name.end() :]
            description, text = cells.described(text, self.roster)
            if (verb := description.strip(" ():")).lower() in actions.NAMES:
                action.add("verb", verb)  # "Owl (scout): the docks"
            elif WORD.search(description):
                action.add("type", description.strip(" \t|:;,=/>*_-"), ", ")
        text, dice = cells.with_dice(text, self.roster)
        if WORD.search(text):
            self.open = "prose"
            action.add("prose", text.strip(" |\t"), joiner)
        if dice:
            self.open = "dice"
            action.add("dice", dice)

    def _is_a_signature(self, text: str) -> bool:
        me = self.roster.me.name
        words = WORD.findall(fold(text))
        return (
            0 < len(words) <= 3
            and words[0] in WORD.findall(fold(me))
            and len(words[-1]) < 3 + len(me)
        )


def _shape(item: re.Match[str]) -> str:
    return re.sub(r"[0-9A-Za-z]+|(?<=[(\[])\W?(?=[)\]])", "1", item[0].rstrip())
