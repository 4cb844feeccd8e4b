"""Prepares one action's words for the prose reader, which knows nothing of the rest of the form."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from influence.rulesets.v20.reading.forms import asides, shares
from influence.rulesets.v20.reading.forms.patterns import pattern
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.prose.meaning import Labels, Meaning
from influence.rulesets.v20.reading.prose.reader import read_prose
from influence.rulesets.v20.rules.actions import TABLE
from influence.rulesets.v20.rules.world import Asset, Choice

_OWNED = (
    r"(?= (?:tail|trail|assets|holdings|people|money|movements|business|account|compan|income))"
)
_HERS = re.compile(rf"her{_OWNED}", re.IGNORECASE)
# After "have", "send" or "using", the pronoun is the asset itself.
_SOMEONE = re.compile(
    r"(?<!have )(?<!send )(?<!want )(?<!tell )(?<!like )(?<!let )"
    r"(?<!\bin )(?<!use )(?<!using )(?<!through )"
    rf"\b(?:him|her|them|(?:his|their){_OWNED}|"
    r"(?:the )?same (?:target|person|guy)"
    r"|th(?:at|e) (?:same )?(?:man|woman|lady|guy|fellow|bastard|brute)(?: h\w+self)?"
    r"|(?<=[a-z] )s?he(?='s| has| owns| is))\b",
    re.IGNORECASE,
)
_SCRATCH_THAT = pattern(r"\bscratch that[.,;:!-]+ ")
_VAGUE = ("it", "them", "the guy")  # too often something within the sentence itself
_MYSELF = re.compile(r"\b(?:i|me|my|myself|us|our)\b", re.IGNORECASE)
_SOMEWHERE = pattern(
    r"\b(?:(?<!is )there(?!'| (?:is|are|was|were)\b)|it"
    r"|(?:the |that )?(?:same|that) (?:place|spot))\b"
)


def gist(text: str, asset: Asset, roster: Roster) -> str:
    """The words with no talk of dice, and with names for the assets that they describe."""
    text = shares.without_dice(text, roster) or text
    text = asides.without_retractions(text)
    *dropped, instead = _SCRATCH_THAT.split(text)
    if dropped and roster.names_a_target(instead):
        text = f"{asset.name}: {instead}"
    for named in reversed(roster.find(text)):
        if named.by == "description" or named.name == asset.name:
            text = text[: named.start] + named.name + text[named.end :]
    return text


def meaning(
    text: str, asset: Asset, labels: Labels, roster: Roster, before: Sequence[str]
) -> Meaning:
    """If the words only point back to a name, the reading with that name is offered first."""
    plain = read_prose(roster.world, roster.directory, asset, text, labels)
    is_whole = plain.sure and not _lacks_a_name(plain.choices[0])
    if labels.target or labels.place or (is_whole and not _guards_by_default(plain, text, roster)):
        return plain
    for pointer, filled in _with_an_earlier_name(text, before, roster):
        named = read_prose(roster.world, roster.directory, asset, filled, labels)
        best = named.choices[0] if named.choices else None
        if best is None or best in plain.choices[:1] or _lacks_a_name(best):
            continue
        spec = TABLE[best.action]
        is_open = not plain.choices or not (plain.sure or spec.duty)
        is_the_same = is_open or best.action == plain.choices[0].action
        may_lack = (
            spec.aims or spec.needs_place or (spec.finds == "orders" and pointer not in _VAGUE)
        )
        if is_the_same and may_lack:
            choices = dict.fromkeys([*named.choices[:2], *plain.choices])
            return replace(named, choices=tuple(choices)[:3], sure=False)
    return plain


def points_to_someone(text: str) -> bool:
    return bool(_SOMEONE.search(text))


def _guards_by_default(plain: Meaning, text: str, roster: Roster) -> bool:
    """Whether "guard her" was read as guarding the writer, only for want of another name."""
    target = plain.choices[0].target
    return bool(target and target.id == roster.owner) and not (
        _MYSELF.search(text) or roster.me.name.split()[0] in text
    )


def _lacks_a_name(choice: Choice) -> bool:
    aims = [aim for aim in (choice.target, choice.at) if aim]
    wants_one = TABLE[choice.action].finds == "orders" and choice.action != "act"
    return any(aim.kind == "unplaced" for aim in aims) or (wants_one and not aims)


def _with_an_earlier_name(
    text: str, before: Sequence[str], roster: Roster
) -> Iterator[tuple[str, str]]:
    """Yields "her", and the text with the last person named in its place. Then so for places."""
    for pointers, kinds in ((_SOMEONE, ("character", "organisation")), (_SOMEWHERE, ("place",))):
        pointer = pointers.search(text)
        if pointer and not _named(text, kinds, roster):
            for last in [name for each in before for name in _named(each, kinds, roster)][-1:]:
                owns = pointer[0].lower() in ("his", "their") or _HERS.match(text, pointer.start())
                name = last + "'s" * bool(owns)
                yield pointer[0].lower(), text[: pointer.start()] + name + text[pointer.end() :]


def _named(text: str, kinds: Sequence[str], roster: Roster) -> list[str]:
    return [each.label for each in roster.targets_in(text) if each.kind in kinds]
