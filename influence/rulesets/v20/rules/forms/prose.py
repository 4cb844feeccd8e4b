"""The names in an action's prose, and the part that each plays."""

import re
from contextlib import suppress

from influence.errors import Refusal
from influence.rulesets.v20.rules.directory import Directory, Mention
from influence.rulesets.v20.rules.world import Order, Target, World
from influence.text import names

_LEAD_IN = re.compile(
    r"[\s:,.(\"'-]*(?:(?:on|about|for|against|of|at|over|out|around)\s+)?\"?", re.I
)
_CLAUSE_END = re.compile(
    r"[.,;:!?()\"]| - | (?:and|for|to|so|while|because|using|with|at|if|when|from|in) |$"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?: |$)|$")
_PHRASE_END = re.compile(r"[.,;!?]| (?:and|then) |$")
_SURNAME = re.compile(r" (?!At |In |With |Using )[A-Z][a-z]")
_VAGUE = re.compile(
    r"(?:him|her|them|it|me|us|things|stuff|people|who\w*|wh(?:at|ere)\w*|any\w*|some\w*|every\w*"
    r"|a?round|as|the (?:area|place|city))\b",
    re.IGNORECASE,
)
_POINTED_AT = re.compile(r"\b(?:on|about|into|regarding|concerning|against|of) (?:the )?$", re.I)
_JOINED = re.compile(r" (?:and|or|&) (?:the )?$", re.IGNORECASE)
_KEPT_OUT = re.compile(
    r"(?:\b(?:not|avoid\w*|except|(?:away|secret|it|this) from|report (?:back )?to(?: me at)?"
    r"|behalf of|favou?r (?:to|for))"
    r"|(?:n't|\b(?:not|never|dont|without)) "
    r"(?:tell|let|alert|involv|approach|touch|harm|hurt|bother|enter|go (?:near|to))\w*)"
    r" (?:the )?$",
    re.IGNORECASE,
)
# Names that are also words, and so are names only with a capital.
_ALSO_WORDS = re.compile(r"will|may|mark|bill|rose|pat|sue|rob|hope|chase|grant|art|max")
_LOOK_BACK = 40
_LONGEST_OBJECT = 80


class Prose:
    def __init__(self, world: World, directory: Directory, order: Order, text: str) -> None:
        self.world, self.directory, self.owner = world, directory, order.owner
        self.text = " ".join(names.plain_punctuation(text).split())
        self.mentions = [
            mention
            for mention in directory.mentions(self.text)
            if (mention.target.kind, mention.target.id) != ("asset", order.asset)
            and not _KEPT_OUT.search(self.before(mention))
            and not _ALSO_WORDS.fullmatch(self.spelling(mention))
        ]

    def spelling(self, mention: Mention) -> str:
        return self.text[mention.start : mention.end]

    def before(self, mention: Mention) -> str:
        return self.text[max(0, mention.start - _LOOK_BACK) : mention.start]

    def is_possessive(self, mention: Mention) -> bool:
        return self.text.startswith(("'s ", "' ", "/"), mention.end)

    def has_a_surname(self, mention: Mention) -> bool:
        """ "Bo Peep" may be someone other than Bo."""
        return _SURNAME.match(self.text, mention.end) is not None

    def sentence(self, position: int) -> str:
        """From the object at `position` to the end of its sentence."""
        return self._until(_SENTENCE_END, position)

    def clause(self, position: int) -> str:
        """The object of the verb that ends at `position`."""
        return self._until(_CLAUSE_END, position)

    def within_clause(self, position: int) -> list[Mention]:
        end = self._object_start(position) + len(self.clause(position))
        return [mention for mention in self.mentions if position <= mention.start < end]

    def leading(self, position: int) -> Mention | None:
        """The known name that is the object of the verb that ends at `position`."""
        start = self._object_start(position)
        first = next((each for each in self.mentions if each.start >= position), None)
        return first if first and self.text[start : first.start].lower() in ("", "the ") else None

    def is_other(self, mention: Mention) -> bool:
        """Another person, a thing of theirs, or an organisation."""
        target = mention.target
        return target.kind != "place" and self.world.person_behind(target) != self.owner

    def others(self) -> list[Mention]:
        return list(filter(self.is_other, self.mentions))

    def lists_several(self, position: int) -> bool:
        """Whether the verb that ends at `position` has two objects, as in "Gina and Bo"."""
        end = self._object_start(position) + len(self.clause(position)) + len(" and the ")
        near = (each for each in self.mentions if position < each.start <= end)
        return any(_JOINED.search(self.text, position, each.start) for each in near)

    def subject(self, position: int) -> Target | None:
        """Whom it is about, by choice after the verb. In "ask Bo about Gina", that is Gina."""
        others = [each for each in self.others() if each.start >= position] or self.others()
        sentence_end = self._object_start(position) + len(self.sentence(position))
        pointed = [
            mention
            for mention in others
            if mention.start < sentence_end and _POINTED_AT.search(self.before(mention))
        ]
        return (pointed or others)[0].target if others else None

    def place(self, position: int | None = None) -> Target | None:
        """The first named. With `position`, only in the phrase that follows that verb."""
        end = len(self.text)
        if position is not None:
            end = self._object_start(position) + len(self._until(_PHRASE_END, position))
        places = (each for each in self.mentions if each.target.kind == "place")
        return next((each.target for each in places if each.start < end), None)

    def unlisted(self, position: int, kinds: tuple[str, ...]) -> Target | None:
        """An object that is no known name in full: whole words of one, or else kept as typed."""
        clause = self.clause(position)
        if not clause or len(clause) > _LONGEST_OBJECT or _VAGUE.match(clause):
            return None
        words = names.fold(clause).removeprefix("the ")
        with suppress(Refusal):
            found = self.directory.find(clause, kinds)
            if found and f" {words} " in f" {names.fold(found.label)} ":
                return found
        return as_typed(clause)

    def _object_start(self, position: int) -> int:
        lead = _LEAD_IN.match(self.text, position)
        return lead.end() if lead else position

    def _until(self, ending: re.Pattern[str], position: int) -> str:
        start = self._object_start(position)
        end = ending.search(self.text, start)
        return self.text[start : end.start() if end else start].strip()


def as_typed(name: str) -> Target:
    return Target("unplaced", names.fold(name), name)
