"""Decides which of the actions that a form was cut into are orders, now that all are in view."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from influence.rulesets.v20.reading.forms import (
    asides,
    casting,
    cells,
    dicewords,
    gists,
    shares,
    sums,
)
from influence.rulesets.v20.reading.forms.patterns import WORD
from influence.rulesets.v20.reading.forms.roster import Roster
from influence.rulesets.v20.reading.prose.meaning import UNREAD
from influence.rulesets.v20.rules import pools
from influence.rulesets.v20.rules.world import Asset
from influence.text import fields

_HARDLY, _RESTS, _MAY_BE, _LIKELY, _SURELY, _CERTAIN = 0.1, 0.2, 0.3, 0.5, 0.85, 0.97
_ODDS_OF_REST = 4  # against an order, before words with no aim are taken to give none
_OF_A_SHAPE, _OF_AN_AIM = 0.4, 0.2
_SHORT = 40  # characters
_MEANS = re.compile(r"^\w+:|^(?:a|one) (?:job )?for\b", re.IGNORECASE)
_STOP = re.compile(r"(?<![A-Z][a-z])(?<!Mrs)\. ")
_BUT = re.compile(r"\b(?:instead|but|except)\b", re.IGNORECASE)
_RESTS_INSTEAD = re.compile(r"\b(?:s?he|they)\W\w* ?rests? instead\W*$", re.IGNORECASE)
_NOTHING_FOR = re.compile(r"\b(?:nothing|no \w+|not using)(?: for| from)? (?:the |my )?$", re.I)


@dataclass(eq=False)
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
    addressed: bool = False  # by a letter's greeting, so its words may run over paragraphs
    host: "Draft | None" = None  # the action whose words it was cut from
    by_pronoun: bool = False  # begun by a "she", which may well be its host's asset
    lead: Sequence[str] = ()  # the remarks just above it, in the same paragraph
    closed: bool = False

    @property
    def is_set_out(self) -> bool:
        return bool(self.labels or self.headed or self.addressed or self.bullet or self.number)

    def add(self, key: str, value: str, joiner: str = "\n") -> None:
        self.said[key] = f"{self.said[key]}{joiner}{value}" if self.said.get(key) else value


def orders_among(drafts: Sequence[Draft], remarks: list[str], roster: Roster) -> list[Draft]:
    """The words of any other draft go back to the action that they were cut from, or to remarks."""
    for draft in drafts:
        _split_its_name(draft, roster)
        _take_its_lead(draft, remarks, roster)
    drafts = _without_strangers(drafts, roster)
    resting = [draft for draft in drafts if _is_idle(draft, roster)]
    able = [draft for draft in drafts if _says_something(draft, drafts, resting, roster)]
    kept = [draft for draft in able if _is_firm(draft, able, roster)]
    is_formal = any(draft.is_set_out for draft in kept)
    others = [draft for draft in able if draft not in kept and not (draft.asks and is_formal)]
    away = asides.resting(remarks, roster) | {each.actor for each in resting}
    for draft in _best_first([each for each in others if each.actor], roster):
        rests = draft.vague and any(each.actor == draft.actor and each.headed for each in resting)
        rests = rests or (draft.actor in away and not _is_named(draft, roster))
        if not rests and _has_room(draft, kept, roster) and _is_an_order(draft, roster):
            kept.append(draft)
    taken = away | {draft.actor for draft in kept}
    free = [asset for asset in roster.assets.values() if asset.name not in taken]
    for draft in (each for each in others if not each.actor):
        fits = _takers(draft, free, roster)
        if len(fits) == 1 or (fits and not draft.host):
            kept.append(draft)
            free.remove(fits[0])
    as_details: list[Draft] = []
    for draft in drafts:
        if draft not in kept:
            words = as_typed(draft.said)
            if draft.host in as_details:  # its host has itself gone back to an earlier action
                draft.host = draft.host and draft.host.host
            if draft.host and draft.host in kept and draft in able and _is_a_detail(draft, roster):
                draft.host.add("prose", words, " ")
                as_details.append(draft)
            elif words:
                remarks += words.split("\n")
    return [draft for draft in drafts if draft in kept]


def _without_strangers(drafts: Sequence[Draft], roster: Roster) -> list[Draft]:
    """Undoes each cut at a subject that can be no asset, so that an order is weighed whole."""
    named = {draft.actor for draft in drafts if not draft.vague}
    free = [asset for asset in roster.assets.values() if asset.name not in named]
    left: list[Draft] = []
    for draft in drafts:
        if draft.host and draft.host not in left:
            draft.host = draft.host.host
        if draft.actor or draft.is_set_out or not draft.host or _takers(draft, free, roster):
            left.append(draft)
        else:
            draft.host.add("prose", as_typed(draft.said), " ")
    return left


def _is_a_detail(draft: Draft, roster: Roster) -> bool:
    """Whether words that are no order say more of their host's, and not only of their own asset."""
    assert draft.host is not None
    in_both = any(each.name == draft.actor for each in roster.find(draft.host.said["prose"]))
    return in_both or not (_is_named(draft, roster) and _is_chat(draft, _LIKELY, roster))


def _is_named(draft: Draft, roster: Roster) -> bool:
    found = roster.find(draft.said.get("asset", ""))
    return not draft.by_pronoun and any(each.by == "name" for each in found)


def as_typed(said: Mapping[str, str]) -> str:
    """The words of an action that turns out to be none."""
    prose = said.get("prose", "")
    typed = ((key, text) for key, text in said.items() if (key, text) != ("verb", UNREAD))
    parts = [text for key, text in typed if key == "prose" or text not in prose]
    return " - ".join(each for each in parts if fields.bare(each) or "(" in each)


def _split_its_name(draft: Draft, roster: Roster) -> None:
    """Takes the words out of a line like "Resource: Owl - tail Bo"."""
    asset = fields.bare(draft.said.get("asset", ""))
    if not draft.said.get("prose") and (named := roster.find(asset)):
        description, rest = cells.described(asset[named[0].end :], roster)
        if len(WORD.findall(rest)) > 1 and not roster.only_lists(rest):
            draft.said |= {"asset": asset[: named[0].end] + description, "prose": rest}


def _take_its_lead(draft: Draft, remarks: list[str], roster: Roster) -> None:
    """The line above may be what the asset is to do, or whom that concerns: "For Gina:"."""
    lead, prose = " ".join(draft.lead), draft.said.get("prose", "")
    asset = roster.assets.get(draft.actor)
    if not (lead and asset) or "verb" in draft.said:
        return
    if lead.endswith(":") and any(not each.receivers for each in shares.in_text(lead, roster)):
        is_its_own = lead in remarks and len(lead) < _SHORT  # "Urgent (2 Influence):"
    elif roster.names_a_target(prose):
        return
    elif roster.only_lists(_MEANS.sub("", shares.without_dice(prose, roster))):
        is_assigned = draft.labels or _MEANS.match(prose)
        is_its_own = bool(is_assigned) and casting.fitness(lead, asset, roster) >= _LIKELY
    else:
        points_back = lead.endswith(":") or gists.points_to_someone(prose)
        is_its_own = points_back and roster.names_a_target(lead) and not roster.find(lead)
    if is_its_own and not _is_idle(draft, roster):
        draft.said["prose"] = f"{lead} {prose}".strip()
        for line in filter(remarks.__contains__, draft.lead):
            remarks.remove(line)


def _says_something(
    draft: Draft, drafts: Sequence[Draft], resting: Sequence[Draft], roster: Roster
) -> bool:
    """Whether it does more than name an asset, give it dice or say that it rests."""
    said = draft.said
    prose, asset = said.get("prose", ""), fields.bare(said.get("asset", ""))
    if fields.bare(said.get("verb", "")):
        return True
    is_over_a_list = draft is drafts[0] and any(each.bullet for each in drafts[1:2])
    if is_over_a_list and draft.labels and said.keys() == {"prose"}:
        return False  # "Objective: ..." is then its heading
    is_repeated = any(each.actor == draft.actor for each in drafts if each is not draft)
    if asset and not prose:
        return bool(draft.labels) or ("dice" in said and not is_repeated)
    if draft in resting or not fields.bare(prose):
        return False
    return bool(draft.labels) or not roster.only_lists(shares.without_dice(prose, roster))


def _is_idle(draft: Draft, roster: Roster) -> bool:
    prose, asset = draft.said.get("prose", ""), fields.bare(draft.said.get("asset", ""))
    prose = asides.without_retractions(prose)
    if draft.labels and prose.lower().startswith("none\n"):
        return True  # a table's other columns follow
    before, name, after = prose.partition(asset) if asset and asset in prose else ("", "", prose)
    first = after if draft.labels or _BUT.search(after) else re.split(r"\.\s", after)[0]
    if _RESTS_INSTEAD.search(prose):
        return True
    if (name and _NOTHING_FOR.search(before)) or asides.is_idle(first, roster):
        # "Owl gets none, and scouts the Docks" goes on to give an order.
        goes_on = roster.names_a_target(first) or asides.tells_of_a_deed(
            first.partition(" and ")[2]
        )
        is_a_job = casting.fitness(prose, roster.assets.get(draft.actor), roster) >= _SURELY
        return not (goes_on or (draft.labels and is_a_job)) or _is_chat(draft, _MAY_BE, roster)
    if draft.labels or draft.vague or not prose or asides.is_unchanged(prose, roster):
        return False
    if _has_an_aim(draft, roster):
        is_a_job = draft.is_set_out or "dice" in draft.said or asides.tells_of_a_deed(prose)
        return not is_a_job and _is_chat(draft, _CERTAIN, roster)
    fitness = casting.fitness(prose, roster.assets.get(draft.actor), roster)
    return _is_chat(draft, max(_RESTS, _ODDS_OF_REST * fitness), roster)


def _is_firm(draft: Draft, drafts: Sequence[Draft], roster: Roster) -> bool:
    """Whether its layout alone makes it an action. In a list, its neighbours do."""
    if draft.labels or not draft.is_set_out:
        return bool(draft.labels)
    if draft.actor:
        has_a_rival = any(each.actor == draft.actor for each in drafts if each is not draft)
        is_doubtful = has_a_rival or (draft.vague and draft.host and not draft.headed)
        if not is_doubtful or draft.vague:
            return not is_doubtful
        fitness = casting.fitness(
            draft.said.get("prose", ""), roster.assets.get(draft.actor), roster
        )
        return _has_an_aim(draft, roster) and ("dice" in draft.said or fitness >= _MAY_BE)
    if (draft.headed or draft.said.get("type")) and not draft.vague:
        return True
    among = any(each.actor and each.bullet == draft.bullet for each in drafts)
    return among and (bool(draft.number) or "dice" in draft.said)


def _best_first(drafts: Sequence[Draft], roster: Roster) -> list[Draft]:
    """Ranks the sentences that compete to be one asset's order. A correction beats the rest."""

    def weight(draft: Draft) -> tuple[bool, float]:
        if sum(each.actor == draft.actor for each in drafts) == 1:
            return False, 0
        prose = draft.said.get("prose", "")
        fitness = casting.fitness(prose, roster.assets.get(draft.actor), roster)
        score = fitness + _OF_A_SHAPE * (not draft.vague) + _OF_AN_AIM * _has_an_aim(draft, roster)
        return fitness > _LIKELY and bool(dicewords.CORRECTS.search(prose)), round(score, 1)

    return sorted(drafts, key=weight, reverse=True)


def _is_an_order(draft: Draft, roster: Roster) -> bool:
    """The less a sentence is shaped like an order, the more its words must sound like one."""
    prose, asset = draft.said.get("prose", ""), roster.assets.get(draft.actor)
    has_an_aim = _has_an_aim(draft, roster)
    if asset is None or ((has_an_aim or asides.is_unchanged(prose, roster)) and not draft.vague):
        return True
    if draft.by_pronoun and _suits_its_host(draft, roster):
        return False
    if _is_chat(draft, _LIKELY if draft.vague else _SURELY, roster):
        return False
    is_plain = not draft.vague or (has_an_aim and not draft.host)
    if _is_named(draft, roster) and (has_an_aim or asides.tells_of_a_deed(prose)):
        is_plain = is_plain or not _is_chat(draft, _HARDLY, roster)
    return is_plain or casting.fitness(prose, asset, roster) >= _LIKELY


def _is_chat(draft: Draft, least: float, roster: Roster) -> bool:
    """Whether the model takes it for chat: as a whole, and each sentence with a target or deed."""
    prose, asset = draft.said.get("prose", ""), roster.assets.get(draft.actor)
    parts = _STOP.split(prose) if _STOP.search(prose) else []
    aimed = (
        part
        for place, part in enumerate(parts)
        if roster.names_a_target(part) or (not place and asides.tells_of_a_deed(part))
    )
    return bool(asset and all(casting.chat(t, asset, roster) >= least for t in (prose, *aimed)))


def _suits_its_host(draft: Draft, roster: Roster) -> bool:
    """A retainer can do anything, so nothing is known to be meant for it."""
    host = roster.assets.get(draft.host.actor) if draft.host else None
    if host is None or (host.kind == "retainer" and not draft.by_pronoun):
        return False
    return casting.fitness(draft.said.get("prose", ""), host, roster) >= _MAY_BE


def _has_an_aim(draft: Draft, roster: Roster) -> bool:
    """Whether the words name a target or count a pool, as orders do and chat seldom does."""
    prose = draft.said.get("prose", "")
    is_counted = "dice" in draft.said or bool(sums.in_prose(prose))
    return is_counted or roster.names_a_target(asides.without_retractions(prose))


def _takers(draft: Draft, free: Sequence[Asset], roster: Roster) -> list[Asset]:
    """The free assets that could take words which name none, unless they suit their host."""
    is_mine = draft.said.get("asset", "").lower().startswith(("my ", "our "))
    if not free or (not is_mine and _suits_its_host(draft, roster)):
        return []
    able = casting.able_to_take(draft.said, free, roster)
    # A retainer can do anything, so it would be the guess for any stray sentence.
    return [asset for asset in able if asset.kind != "retainer" or draft.is_set_out]


def _has_room(draft: Draft, kept: Sequence[Draft], roster: Roster) -> bool:
    asset = roster.assets.get(draft.actor)
    allowed = pools.actions_a_cycle(asset, roster.world.rules) if asset else 1
    return sum(each.actor == draft.actor for each in kept) < allowed
