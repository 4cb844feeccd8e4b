"""A resolution, told to storytellers: every die, margin and consequence."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from influence.cycles.results import Finding, Row
from influence.dice.wording import told
from influence.rulesets.v20.rules import reports
from influence.rulesets.v20.rules.contests import Alert, Contest
from influence.rulesets.v20.rules.pools import Hand
from influence.rulesets.v20.rules.resolver import Resolution
from influence.rulesets.v20.rules.world import Clue, World
from influence.text.documents import STORAGE
from influence.text.screens import Tone
from influence.text.words import counted, listed, successes

_GUARDS = {"screen": "counterintel", "watch": "the watch", "bodyguard": "a bodyguard"}

# The words for each finding, from its values. The codes are stored; the words are not.
PHRASES: dict[str, Callable[..., str]] = {
    "guard": lambda: "on guard",
    "success": lambda grade, *decided: (
        "success" + f", grade {grade}" * bool(grade) + ", as ruled" * bool(decided)
    ),
    "failure": lambda *decided: "failure" + ", as ruled" * bool(decided),
    "scene": lambda: "held for a scene",
    "stopped": lambda layer: f"failure, stopped by {_GUARDS[layer]}",
    "gone": lambda: "failure, its target is gone",
    "lends": lambda number: f"lends {successes(number)}",
    "no-leave": lambda: "not allowed, so it lends nothing",
    "progress": lambda name, project, number: (
        f"{name} adds {successes(abs(number))} {'toward' if number > 0 else 'against'} {project}"
    ),
    "met": lambda name, margin: f"{name}, who {_fared(margin)}",
    "disabled": lambda asset: f"{asset} is disabled",
    "destroyed": lambda asset: f"{asset} is destroyed",
    "impoverished": lambda name: f"{name}'s Resources are hit",
    "wounded": lambda name, wounds: f"{name} takes {counted(wounds, 'wound')}",
    "learns": lambda name, label: f"{name}'s dossier has {label}",
    "passed": lambda name, label: f"{name} was handed a copy of {label}",
    "hears": lambda name, rumour: f"{name} hears: {rumour}",
    "unplaced": lambda name: f'"{name}" is no known name. If it is someone or somewhere, rule so.',
    "stray": lambda *names: f"The text names {listed(names)}, but is not aimed there.",
    "claims": lambda expertise: f"It claims {expertise}, which stands unless you rule otherwise.",
    "expert": lambda name, *has: f"{name} has {listed(has)}, which counts only if you rule so.",
    "leave": lambda name: f"It helps an order of {name}'s, but only with your leave.",
    "written": str,  # a flag from a release that stored words
}


@dataclass(frozen=True, slots=True)
class Account:
    """Everything that happened to one order. A guard has only its `hand`."""

    hand: Hand
    contests: tuple[Contest, ...] = ()
    verdict: Any = None  # a finding, as is each of `harm`
    harm: tuple[Any, ...] = ()
    noticed_by: tuple[str, ...] = ()
    named_to: tuple[str, ...] = ()
    found: tuple[Clue, ...] = ()
    heard: tuple[str, ...] = ()
    lent: int = 0  # the successes that helpers added to each count
    progress: Any = None  # a finding


def phrase(finding: Finding) -> str:
    return PHRASES[finding[0]](*finding[1:])


def rows(stored: Any) -> list[Row]:
    account = STORAGE.structure(stored, Account)
    shown = [Row("Pool", str(account.hand))]
    if account.lent:
        shown.append(Row("Help", f"{successes(account.lent)}, counted in each total below"))
    shown += contest_rows(account.contests)
    if verdict := account.verdict:
        tone: Tone = "good" if verdict[0] in ("success", "lends") else "bad"
        shown.append(Row("Result", phrase(verdict), tone))
    if account.progress:
        shown.append(Row("Project", phrase(account.progress)))
    return [
        *shown,
        *(Row("Harm", phrase(harm), "bad") for harm in account.harm),
        *alert_rows(account.noticed_by, account.named_to),
        *(Row("Uncovers", f"{clue.label}, {clue.detail}") for clue in account.found),
        *(Row("Hears", rumour) for rumour in account.heard),
    ]


def effects(world: World, resolution: Resolution) -> Iterator[Row]:
    harmed = {world.full_name(world.assets[id_]): harm for id_, harm in resolution.harm.items()}
    for name, harm in sorted(harmed.items()):
        yield Row(harm.title(), name, "bad")
    for victim, wounded in resolution.wounds.items():
        yield Row("Wounds", f"{world.characters[victim].name}: {reports.wounds(wounded)}", "bad")
    for victim, dots in resolution.resources_lost.items():
        if dots:
            lost = f"{world.characters[victim].name} loses {counted(dots, 'dot')}"
            yield Row("Resources", lost, "bad")


def contest_rows(contests: Iterable[Contest]) -> Iterator[Row]:
    for contest in contests:
        hand = f", on {contest.actor.hand}" if contest.layer == "fight" else ""
        yield Row(contest.layer.title(), told(contest.roll) + hand)
        for defence in contest.defences:
            margin, side = defence.margin, defence.side
            tone: Tone = "plain" if margin > 0 else "warn"
            yield Row("  against", f"{side.name}, who {_fared(margin)}, on {side.hand}", tone)
            yield Row("", told(defence.roll))


def alerted(world: World, alerts: Sequence[Alert]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns the names of those who noticed, and of those who learned who it was."""

    def readers(some: Iterable[Alert]) -> tuple[str, ...]:
        return tuple(sorted(world.characters[each].name for each in {a.reader for a in some}))

    return readers(alerts), readers(alert for alert in alerts if alert.named)


def alert_rows(noticed_by: Sequence[str], named_to: Sequence[str]) -> Iterator[Row]:
    for label, readers in (("Noticed by", noticed_by), ("Named to", named_to)):
        if readers:
            yield Row(label, listed(readers), "warn")


def _fared(margin: int) -> str:
    return f"{'loses' if margin > 0 else 'wins'} by {abs(margin)}" if margin else "ties"
