"""A retainer's traits, from a tidied note that may give them in lists, columns or sentences.

Every other way to write a rating is first rewritten as "Wits 3", and then those are read.
"""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from influence.rulesets.v20.reading import notefields
from influence.rulesets.v20.reading.notefields import DOT
from influence.rulesets.v20.rules import spelling
from influence.rulesets.v20.rules.settings import Rules
from influence.text import names
from influence.text.names import fold, quoted

_RATING = r"(?:10|[0-9])(?![\w']|[.,][0-9]|[ -](?:years?|yrs?|times|days|hours|nights|dice)\b)"
_ASIDE = r"[(\[]([^()\[\]]{1,60})[)\]]"
_RATED = re.compile(
    rf"(?<![\w'])((?:[^\W\d][\w'-]*[ ]){{0,3}}?[^\W\d][^\W\d]*(?:-[a-z]+)?)(?: ?{_ASIDE})?"
    rf"(?:[ :=|.-]{{0,6}}| (?:at|of|is) )({_RATING})(?: dots?)?"
    rf"(?: ?{_ASIDE}| - ([a-z ]{{3,30}})(?=[),;]|$))?",
    re.IGNORECASE,
)
_HEADINGS = "stats|attributes|abilities|physical|social|mental|talents|skills|knowledges|virtues"
_NOT_A_TRAIT = re.compile(
    rf"\b(?:{_HEADINGS}|{notefields.KIND}|disciplines|backgrounds?|level|lvl?|l|rating|dots?|rank"
    r"|tier|age|blood|pool|bp|bloodpool|health|total|xp|cost|points?|generation|gen|base|primary"
    r"|secondary|tertiary|max|bond|step|armory|all|else|rest|others?|at|and|has|with|is)$",
    re.IGNORECASE,
)
# Sums of what was spent, and the owner's own ratings, are not the retainer's.
_FREEBIES = re.compile(
    r"^(?:- )?(?:[0-9]+ )?freeb[^\n]*:(?:\n- [^\n]*|\n[^\n]*\+[^\n]*)+"
    r"|\bfreeb(?![^()\n]*\))[^\n]*?(?:\. |$)|\bdomitor[^\n]*?(?:[.)] |$)",
    re.IGNORECASE | re.MULTILINE,
)
_PRICED = re.compile(r"\b\w{1,20} \+?[0-9] \([0-9]{1,2}\)")  # as in "Willpower 2 (4)"
_THE_REST = re.compile(
    r"\b(?:(?:all|other|remaining) attributes|attributes:? all)(?: are| at|:| all)* ([1-5])\b", re.I
)
_SPECIALTY_WORD = r"speciali?t(?:y|ies)|speciali[sz]\w+|spec"


@dataclass
class Block:
    stats: dict[str, int] = field(default_factory=dict)
    specialties: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def traits_allowed(rules: Rules) -> tuple[str, ...]:
    traits = rules.tables.traits
    return (
        *(*traits.attribute_names, *traits.ability_names, *traits.virtues),
        *(*traits.disciplines, "Humanity", "Willpower"),
    )


def read(text: str, rules: Rules) -> Block:
    return _Reader(rules).read(text)


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.block = rules, Block()
        self.allowed = traits_allowed(rules)
        self.attributes = rules.tables.traits.attribute_names
        self.spellings = {
            **{fold(name[:3]): name for name in self.attributes},
            **{fold(old): new for old, new in spelling.COUNTERPARTS.items() if new in self.allowed},
            **{fold(name): name for name in self.allowed},
        }
        either = "|".join(re.escape(name).replace(r"\ ", "[ -]") for name in self.spellings)
        self.trait = rf"\b(?:{either})\b"
        self.slips = 0  # counted, since each is slow to look up
        self.merged: set[str] = set()  # traits that an older edition's trait adds to

    def read(self, text: str) -> Block:
        unpriced = (_PRICED.sub("", ln) if "freeb" in ln.lower() else ln for ln in text.split("\n"))
        plain = self._rewritten(_FREEBIES.sub("", "\n".join(unpriced)))
        for line in plain.split("\n"):
            self._read_line(line)
        if rest := _THE_REST.search(plain):
            self.block.stats = dict.fromkeys(self.attributes, int(rest[1])) | self.block.stats
        for trait, specialty in self._specialties_listed(text):
            self.block.specialties.setdefault(self.spellings.get(fold(trait), ""), specialty)
        return self.block

    def _rewritten(self, text: str) -> str:
        text = notefields.in_digits(text)
        text = re.sub(rf"{DOT}(?: ?{DOT})*", lambda m: f" {m[0].count(DOT)}", text)
        text = re.sub(r"(?<=[a-z:] ) *o{1,10}(?= *(?:[,;|\n(]|$)| +[A-Z])", _length, text)
        text = re.sub(r"(?<![/0-9])([0-9]) ?/ ?(?:5|10)\b(?!/)", r"\1", text)
        text = re.sub(r"(?<=[A-Za-z]) ?[(\[] ?([0-9]{1,2}) ?[)\]]", r" \1", text)
        text = re.sub(r"(?<=[ (])[x\u00d7] ?(?=[0-9])|(?<=[A-Za-z]{3})(?=[0-9]\b)", " ", text)
        traits = self.rules.tables.traits
        for group, members in {**traits.attributes, "Virtues": traits.virtues}.items():
            bare = rf"\b{re.escape(group[:3])}[a-z]*\b(?=[ :=-]*(?:(?:[1-5][ ,/-]+){{2}}[1-5]|all))"
            text = re.sub(bare, "/".join(members), text, flags=re.IGNORECASE)
        run = rf"{self.trait}(?:[ ,/|&]+{self.trait}){{0,12}}(?:,? and {self.trait})?"
        link = r"(?: (?:dots? )?(?:each )?(?:in|of)| dots?:|(?<=at [0-9]):)"
        in_front = rf"\b([0-9]){link} ({run})(?![ :]*[0-9])"
        text = re.sub(in_front, lambda m: self._paired(m[2], m[1]), text, flags=re.IGNORECASE)
        in_front = rf"(^|[,;:.] |- |has |with |and )([0-9]) ({self.trait})(?![ :]*[0-9])"
        text = re.sub(in_front, r"\1\3 \2", text, flags=re.IGNORECASE | re.MULTILINE)
        together = (
            rf"((?>{run}))(?:[\s:=|]+([0-9](?:[ ,/|]+[0-9]\b)+)"
            r"|[ :]+(?:(?:are|all|both|each|at) )+([0-9])\b|[ :]+([0-9]) each)"
        )
        return re.sub(
            together, lambda m: self._paired(m[1], m[2] or m[3] or m[4]), text, flags=re.IGNORECASE
        )

    def _paired(self, run: str, numbers: str) -> str:
        """ "Str/Dex 2/3" gives each its own rating, and "Brawl and Drive at 2" shares one."""
        traits, ratings = re.findall(self.trait, run, re.IGNORECASE), re.findall("[0-9]", numbers)
        ratings *= len(traits) if len(ratings) == 1 else 1
        if len(ratings) != len(traits):
            return f"{run} {numbers}"
        return ", ".join(f"{trait} {dots}" for trait, dots in zip(traits, ratings, strict=True))

    def _read_line(self, line: str) -> None:
        rated = [(each, self._exactly(each[1])) for each in _RATED.finditer(line)][:100]
        is_a_list = any(name for _, name in rated) or re.search(rf"(?i)\b(?:{_HEADINGS})\b", line)
        is_whole_line = not _RATED.sub("", line).strip(" -,.;/|")
        for each, exact in rated:
            typed, dots = each[1], int(each[3])
            is_an_item = len(typed.split()) < 3 and not re.search(r"[a-z] $", line[: each.start()])
            name = exact
            if not name and is_an_item and (is_a_list or is_whole_line):
                must = bool(is_a_list) and dots <= 5 and ". " not in each[0]
                name = self._loosely(typed, must=must)
            if name:
                self._rate(name, typed, dots, each[2] or each[4] or each[5] or "")
        for cell in notefields.cells(_RATED.sub(",", line)) if rated and is_a_list else ():
            if self.spellings.get(fold(cell)) not in (None, *self.block.stats):
                self.block.faults.append(f"{quoted(cell)} has no rating. Write it like Wits 3.")

    def _exactly(self, typed: str) -> str | None:
        """The trait that the words end with. A short form such as "man" must stand alone."""
        words = fold(typed).split()
        for start in range(len(words)):
            name = self.spellings.get(ending := " ".join(words[start:]))
            if name and (start == 0 or len(ending) >= min(len(name), 4)):
                return name
        return None

    def _loosely(self, typed: str, *, must: bool) -> str | None:
        """A short form or a slip. With `must`, anything else is a fault."""
        self.slips += 1
        if _NOT_A_TRAIT.search(typed) or self.slips > 60:
            return None
        if len(found := spelling.traits_meant(typed, self.allowed, self.rules)) == 1:
            return found[0]
        if near := difflib.get_close_matches(fold(typed), self.spellings, 1, 0.8):
            self.block.remarks.append(f"{quoted(typed)} is read as {self.spellings[near[0]]}.")
            return self.spellings[near[0]]
        if must or (self.block.stats and names.closest(typed, self.allowed)):
            advice = names.did_you_mean(typed, found or self.allowed)
            fix = advice or " Staff can add one under tables/traits in the house rules."
            self.block.faults.append(f"A retainer has no trait {quoted(typed)}.{fix}")
        return None

    def _rate(self, name: str, typed: str, dots: int, aside: str) -> None:
        stats = self.block.stats
        if typed.title() in spelling.COUNTERPARTS and fold(typed) != fold(name):
            self.block.remarks.append(f"{quoted(typed)} counts as {name} in these rules.")
            self.merged.add(name)
        elif stats.get(name, dots) != dots and name not in self.merged:
            self.block.faults.append(f"{name} is given twice. Keep one.")
        stats[name] = max(dots, stats.get(name, 0))
        specialty = re.sub(rf"(?i)\b(?:{_SPECIALTY_WORD})\b(?: in\b)?", "", aside).strip(" :.-")
        if specialty and not re.search(r"[0-9]|free|ghoul|base", specialty, re.IGNORECASE):
            self.block.specialties[name] = specialty

    def _specialties_listed(self, text: str) -> Iterator[tuple[str, str]]:
        """From "Specialties: Wits (Ambushes)", "Ambushes (Wits)" or "Wits specialty: Ambushes"."""
        for cue in list(re.finditer(rf"\b(?:{_SPECIALTY_WORD})\b", text, re.IGNORECASE))[:20]:
            before = re.findall(self.trait, re.split(r"[.;\n]", text[: cue.start()])[-1], re.I)
            end = rf"(?i)\. |\n(?!- |{self.trait}[ :(-]+[a-z])"
            said = re.split(end, text[cue.end() :].lstrip(" :=-\n"), maxsplit=1)[0]
            if before:  # it belongs to the trait that it follows
                said = f"{before[-1]} {re.split(r'[,;)]', said)[0]}"
            for item in re.split(r"[,;\n]", said[:500]):
                if trait := re.search(self.trait, item, re.IGNORECASE):
                    words = item.replace(trait[0], "", 1).strip(" ()[]:.-")
                    words = re.sub(r"^(?:is|in) | (?:for|on|in)$", "", words).strip(" ()[]:.-")
                    if words and not re.search("[0-9]", words):
                        yield trait[0], words


def _length(found: re.Match[str]) -> str:
    return str(len(found[0].strip()))
