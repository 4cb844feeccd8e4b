"""Settles whose an action is, when its words name two assets or none."""

import re
from collections.abc import Mapping, Sequence

from influence.rulesets.v20.reading.forms import asides, gists, sections
from influence.rulesets.v20.reading.forms.layout import Form
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.prose.meaning import CHAT, UNREAD
from influence.rulesets.v20.reading.prose.reader import kinds_of
from influence.rulesets.v20.reading.prose.writers import Writer
from influence.rulesets.v20.rules import pools
from influence.rulesets.v20.rules.world import Asset, Order
from influence.text import fields

_BOTH = re.compile(r"\b(?:both|each|together)\b", re.IGNORECASE)
_UNNAMED = re.compile(r"(?i:the|my|our) |[A-Z.]{1,3}$")
_FITS = 0.7


def cast(form: Form, roster: Roster, on_file: Sequence[Order]) -> dict[int, dict[str, str]]:
    """The form's actions, with one asset each as far as that can be told."""
    apart = dict(form.actions)
    for number, said in form.actions.items():
        names = [named.name for named in roster.find(said.get("asset", ""), lenient=True)]
        if len(set(names)) == 2 and (_BOTH.search(said.get("prose", "")) or not form.has_labels):
            apart[number] = {**said, "asset": names[0]}
            apart[max(apart) + 1] = {**said, "asset": names[-1]}
    for number, said in apart.items():
        is_a_nickname = not (form.has_labels or roster.find(said.get("asset", ""), lenient=True))
        is_a_nickname &= said.get("verb") == UNREAD or said.get("asset", "").endswith("s")
        if not sections.says_yes(form, "resources") and (
            is_a_nickname or _names_no_one(said, roster)
        ):
            free = _free(apart, form.remarks, roster, on_file, said.get("prose", ""))
            apart[number] = _guessed(said, free, roster)
    return apart


def _names_no_one(said: Mapping[str, str], roster: Roster) -> bool:
    """A name that is not an asset's is a fault, but "my ally" or "the lads" is one of them."""
    typed = fields.bare(said.get("asset", ""))
    if roster.find(typed or said.get("prose", ""), lenient=bool(typed)):
        return False
    is_a_noun = _UNNAMED.match(typed) or (typed.islower() and typed.endswith("s"))
    opening = typed.lower().split()[:1]  # "Big Mo" may be Big Maureen
    is_alike = " " in typed and any(name.lower().split()[:1] == opening for name in roster.assets)
    is_described = roster.describes(typed) or sections.is_a_description(typed)
    return bool(is_a_noun) or is_alike or is_described


def _free(
    written: Mapping[int, Mapping[str, str]],
    remarks: Sequence[str],
    roster: Roster,
    on_file: Sequence[Order],
    prose: str,
) -> list[Asset]:
    """A guess never replaces an order that is on file, nor wakes an asset that is said to rest."""
    typed = [said.get("asset", "") for said in written.values()]
    busy = {named.name for text in typed for named in roster.find(text, lenient=True)}
    busy |= asides.resting(remarks, roster)
    ordered = {order.asset for order in on_file if order.text != prose}
    return [a for a in roster.assets.values() if a.name not in busy and a.id not in ordered]


def _guessed(said: dict[str, str], free: Sequence[Asset], roster: Roster) -> dict[str, str]:
    """Gives the action to the one free asset that could take it, as a question for the player."""
    able, typed = able_to_take(said, free, roster), said.get("asset", "")
    if len(able) != 1:
        return said
    return {"verb": UNREAD, **said, "asset": f"{able[0].name} ({typed})" if typed else able[0].name}


def able_to_take(said: Mapping[str, str], free: Sequence[Asset], roster: Roster) -> list[Asset]:
    """Those that fit what the action says of its asset, and can do what it asks."""
    if described := roster.may_describe(f"{said.get('asset', '')} {said.get('type', '')}"):
        free = [asset for asset in free if asset in described]
    text = f"{said.get('verb', '').removeprefix(UNREAD)} {said.get('prose', '')}".strip()
    able = [asset for asset in free if text and fitness(text, asset, roster) >= _FITS]
    # A retainer can do anything, so it is the guess only if no other asset fits.
    return [asset for asset in able if asset.kind != "retainer"] or able


def fitness(text: str, asset: Asset | None, roster: Roster) -> float:
    """The chance that the words ask for one of the two likeliest things that this asset can do."""
    if asset is None:
        return 1
    kinds = _kinds(text, asset, roster)
    able = pools.actions_of(asset, roster.world.rules)
    return sum(sorted(kinds.get(action, 0) for action in able)[-2:])


def chat(text: str, asset: Asset, roster: Roster) -> float:
    """The chance that the words give no order at all."""
    return _kinds(text, asset, roster).get(CHAT, 0)


def _kinds(text: str, asset: Asset, roster: Roster) -> Mapping[str, float]:
    if (text, asset.id) not in roster.weighed:
        writer = Writer(roster.world, roster.directory, asset)
        roster.weighed[text, asset.id] = kinds_of(writer, gists.gist(text, asset, roster))
    return roster.weighed[text, asset.id]
