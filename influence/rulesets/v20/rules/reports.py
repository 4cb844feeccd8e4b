"""One reader's facts, told to that reader."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from influence.cycles.results import Entry, Row
from influence.dice.wording import told
from influence.rulesets.v20.rules.facts import (
    Fact,
    Fight,
    Guarded,
    Harmed,
    Impoverished,
    Noticed,
    Tried,
    Wounded,
)
from influence.rulesets.v20.rules.wording import phrased
from influence.rulesets.v20.rules.world import Order
from influence.text import times
from influence.text.words import counted, listed, successes

STANDING_LINE = "Good dice can still come to nothing: someone unseen may have stood in the way."

_OPPONENTS = {"fight": "guards", "bodyguard": "bodyguards"}


def report(facts: Sequence[Fact], zone: ZoneInfo) -> list[Entry]:
    by_post = defaultdict(list)
    for fact in facts:
        if isinstance(fact, Noticed):
            by_post[fact.post].append(fact)
    own = (fact for fact in facts if isinstance(fact, Tried | Guarded))
    entries = [
        Entry(
            phrased(fact.order, fact.asset),
            list(
                _tried(fact) if isinstance(fact, Tried) else _guarded(fact, by_post[fact.order.id])
            ),
            fact.order.id,
        )
        for fact in sorted(own, key=lambda fact: fact.order.number)
    ]
    if by_post[""]:
        entries.append(Entry("What you noticed", _alerts(by_post[""], None)))
    if losses := sorted(filter(None, (loss(fact, zone) for fact in facts))):
        entries.append(Entry("What you lost", losses))
    return entries


def loss(fact: Fact, zone: ZoneInfo) -> Row | None:
    def until(end: datetime | None) -> str:
        return times.final_day(end, zone) if end else "its time is up"

    match fact:
        case Harmed(asset, harm):
            end = until(fact.until)
            if harm == "disabled":
                return Row("Disabled", f"{asset} is out of action until {end}.", "bad")
            return Row(
                "Destroyed", f"{asset} is gone for good. The slot reopens after {end}.", "bad"
            )
        case Wounded():
            return Row("Wounds", f"You take {wounds(fact)}, with no soak.", "bad")
        case Impoverished(dots, left):
            back = until(fact.until)
            fall = f"fall by {dots}, to {left}" if dots else "are struck again, and stay at 0"
            return Row(
                "Resources", f"They {fall}. A dot returns after {back}, then one a month.", "bad"
            )
    return None


def wounds(fact: Wounded) -> str:
    kinds = ((fact.lethal, "lethal wound"), (fact.bashing, "bashing wound"))
    return listed(counted(number, kind) for number, kind in kinds if number)


def _tried(fact: Tried) -> Iterator[Row]:
    yield Row("Pool", str(fact.hand))
    if fact.order.word == "scene":
        yield Row("Result", "Held for a live scene, which will decide it.", "warn")
        return
    yield Row("Roll", "None. A storyteller decided." if fact.order.word else told(fact.roll))
    if fact.order.helpers and not fact.order.word:
        yield Row("Help", f"It adds {successes(fact.lent)}." if fact.lent else "None came.")
    if fact.order.lent_to and not fact.order.allowed:
        yield Row("Result", "No storyteller allowed this help, so it did not count.", "warn")
        return
    target = (fact.order.target.label if fact.order.target else "") or "someone"
    for fight in fact.fights:
        opponents = _OPPONENTS.get(fight.layer, target)
        yield Row("Fight", f"{fact.asset} fought {opponents}, {_ending(fight)}.", "warn")
    if not fact.success:
        yield Row("Result", "Failure. Nothing came of it.", "bad")
        return
    yield Row("Result", f"Success.{_struck(fact, target)}", "good")
    if fact.order.effort:
        yield Row("Project", f"{successes(fact.counted)} {fact.order.effort}.")
    if fact.order.lent_to:
        yield Row("Help", f"{successes(fact.counted)} offered to {fact.order.lent_to.label}.")
    for clue in fact.found:
        yield Row("Found", f"{clue.label}, {clue.detail}")
    for rumour in fact.heard:
        yield Row("Rumor", rumour)


def _struck(fact: Tried, target: str) -> str:
    if fact.dealt:
        return f" {target} is {'finished' if fact.dealt == 'destroyed' else 'out of action'}."
    if fact.order.spec.is_combat:
        return f" {target} was wounded."
    return " The blow to their finances landed." if fact.order.spec.is_strike else ""


def _guarded(fact: Guarded, noticed: Sequence[Noticed]) -> Iterator[Row]:
    yield Row("Pool", str(fact.hand))
    yield from _alerts(noticed, fact) or [Row("Result", f"{fact.asset} noticed nothing.")]


def _alerts(noticed: Iterable[Noticed], guard: Guarded | None) -> list[Row]:
    """Tells alike alerts as one, and sorts them so that their sequence says nothing of who came."""
    post, alike = guard.order if guard else None, defaultdict(list)
    for fact in noticed:
        alike[_happened(fact, post)].append(fact)
    rows = []
    for happened, facts in sorted(alike.items()):
        culprits = {f"{each.label}, {each.detail}" for fact in facts if (each := fact.culprit)}
        often = "twice" if len(facts) == 2 else f"{len(facts)} times"
        text = f"{happened}. This happened {often}."
        text += "".join(f" One was {culprit}." for culprit in sorted(culprits))
        rows.append(Row("Alert", text if facts[1:] else alert_sentence(facts[0], post), "warn"))
    return rows


def alert_sentence(fact: Noticed, post: Order | None) -> str:
    named = f" It was {fact.culprit.label}, {fact.culprit.detail}." if fact.culprit else ""
    return f"{_happened(fact, post)}.{named}"


def _happened(fact: Noticed, post: Order | None) -> str:
    aim = post and (post.at or post.target)
    guarded, who = aim.label if aim else "", fact.subject or "You"
    ending = f", {_ending(fact.fight)}" if fact.fight else ""
    return {
        "screen": f"{who} noticed someone moving against {guarded}, and stopped them",
        "watch": f"{who} spotted an intruder at {guarded}, and turned them back",
        "fight": f"{who} fought an intruder at {guarded}{ending}",
        "bodyguard": f"{who} fought someone who came for {guarded}{ending}",
        "domain": f"Word reaches you that someone was prowling in {fact.subject}",
        "roll": f"Someone was seen, clumsily, scouting {fact.subject}",
        "tail": f"{who} noticed a tail, and shook it off",
        "cripple": f"Someone tried to ruin {fact.subject or 'your finances'}, and failed",
        "attack": f"{who} came under attack{ending}",
    }[fact.layer]


def _ending(fight: Fight) -> str:
    if fight.gave and fight.took:
        return "and both sides were hurt"
    if fight.gave or fight.took:
        return f"and came off {'better' if fight.gave else 'worse'}"
    return "and neither side gave way"
