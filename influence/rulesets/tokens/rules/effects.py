"""Burning tokens for something once, and locking them for something that lasts."""

from dataclasses import replace
from datetime import datetime, timedelta
from math import ceil
from typing import Any, Literal

from influence.cycles.seam import Person, Row
from influence.errors import Refusal
from influence.rulesets.tokens.rules import endings, matters, pools
from influence.rulesets.tokens.rules.events import Fit, JobOver, Ready, Result, about
from influence.rulesets.tokens.rules.numbers import Kind
from influence.rulesets.tokens.rules.state import (
    RULESET,
    Effect,
    Gift,
    Pool,
    Tokens,
    order,
)
from influence.text import names, times
from influence.text.marks import mention
from influence.text.words import counted, listed

How = Literal["burn", "lock"]

KINDS: dict[How, tuple[Kind, ...]] = {
    "burn": ("check", "information", "equipment"),
    "lock": ("check", "helpers", "money", "social"),
}
_SPELLINGS: dict[Kind, tuple[str, ...]] = {
    "check": ("check", "checks"),
    "information": ("information", "info", "secrets"),
    "equipment": ("equipment", "equip", "gear"),
    "helpers": ("helpers", "helper", "ally", "allies", "accomplices", "assistants"),
    "money": ("money", "loan", "property"),
    "social": ("social", "political", "pressure"),
}
# The price list says what the other kinds bring.
_NEED_WORDS = ("information", "social")


@order("burn")
def burn(turn: Tokens, who: Person, *, date: str = "", **wanted: Any) -> None:
    """+influence/add burn [<pool>] <kind> [tier:<1-6>] [count:<n>] [at:<date>]: <plan>

    Burns tokens for a passed check, information or equipment, once. It costs its tier, and each
    token more buys two more copies. It is ready in hours, or on the date that you give.

    Example: +influence/add burn Criminal/covert check tier:1 count:5: Rob the counting house.
    """
    effect = _drafted(turn, who, "burn", **wanted)
    stolen = pools.spend(turn, effect, effect.tokens, stolen_too=True)
    pools.burn(turn, effect, effect.tokens - stolen)
    hours = turn.rules.burn_hours + pools.of(turn, effect).delay_hours
    due = turn.now + timedelta(hours=0 if turn.get(Gift, who, "Strange Allies") else hours)
    # A later date does not extend the refund, or dated burns would be a way to bank tokens.
    effect = replace(effect, bonus=stolen, refundable_until=due)
    _arrange(turn, effect, max(due, _day(turn, date)) if date else due)


@order("lock")
def lock(turn: Tokens, who: Person, **wanted: Any) -> None:
    """+influence/add lock [<pool>] <kind> [tier:<1-6>] [count:<n>]: <what for>

    Locks tokens into a weekly check, helpers, money or social pressure. It costs its tier, and
    each token more buys two more copies. It takes days to arrange, and lasts until released.

    Example: +influence/add lock Military/overt money tier:2: A cuirass from the armoury.
    """
    effect = _drafted(turn, who, "lock", **wanted)
    pools.spend(turn, effect, effect.tokens)
    wait = timedelta(days=turn.rules.lock_days, hours=pools.of(turn, effect).delay_hours)
    _arrange(turn, effect, turn.now + wait)
    turn.undone_by(f"release {effect.number}")  # others can trace it, or be shown it, unseen


@RULESET.on(Fit)
def judge_fit(turn: Tokens, event: Fit) -> None:
    if turn.text == "veto" and (effect := turn.get(Effect, event.character, event.number)):
        veto(turn, effect, "")


@RULESET.on(Ready)
def become_ready(turn: Tokens, event: Ready) -> None:
    if effect := turn.get(Effect, event.character, event.number):
        _land(turn, effect)


@RULESET.on(Result)
def deliver(turn: Tokens, event: Result) -> None:
    if effect := turn.get(Effect, event.character, event.number):
        turn.tell(effect.character, f"Result: {matters.title(turn, effect)}", prose=turn.text)
        if effect.how == "burn":
            endings.end(turn, effect, "burn")


@RULESET.on(JobOver)
def waste(turn: Tokens, event: JobOver) -> None:
    if effect := turn.get(Effect, event.character, event.number):
        endings.end(turn, effect, "burn")
        unused = Row("Wasted", counted(effect.copies(turn.rules) - effect.used, "unused check"))
        turn.tell(effect.character, f"Over: {matters.title(turn, effect)}", unused)


def veto(turn: Tokens, effect: Effect, why: str) -> None:
    endings.end(turn, effect, "refund")
    ruling = Row("Ruling", f"{effect.sphere} Influence cannot do that. Your tokens come back.")
    heading = f"Vetoed: {matters.title(turn, effect)}"
    turn.tell(effect.character, heading, ruling, pools.left(turn, effect), prose=why)
    turn.say(f"{matters.for_desk(turn, effect)} is vetoed, and its tokens go back.")


def spellings(how: How) -> dict[str, Kind]:
    return {word: kind for kind in KINDS[how] for word in _SPELLINGS[kind]}


def benefit(how: How, typed: str) -> Kind:
    fix = f"Say what to {how} tokens for: {listed(KINDS[how], 'or')}."
    return names.pick(typed, spellings(how), f"A {how} cannot buy", fix)


def _drafted(
    turn: Tokens, who: Person, how: How, pool: Pool, kind: Kind, tier: int = 1, count: int = 1
) -> Effect:
    return Effect(
        character=who,
        sphere=pool.sphere,
        mode=pool.mode,
        number=matters.next_number(turn, who),
        how=how,
        benefit=kind,
        tier=tier,
        tokens=tier + ceil((count - 1) / turn.rules.copies_per_token),
        plan=turn.text,
        state="arranging",
    )


def _day(turn: Tokens, typed: str) -> datetime:
    """Reads a date, and returns this time of day on it."""
    today = turn.now.astimezone(turn.zone).date()
    days, most = (times.read_day(typed, today) - today).days, turn.rules.furthest_days
    if not 0 <= days <= most:
        raise Refusal(f"Give a date from today to {most} days ahead.")
    return times.days_later(turn.now, days, turn.zone)


def _arrange(turn: Tokens, effect: Effect, due: datetime) -> None:
    effect = turn.put(replace(effect, due=due))
    done = "Burned" if effect.how == "burn" else "Locked"
    seen = "Anyone can trace it to you." if effect.mode == "overt" else "It leaves no trail."
    turn.tell(
        effect.character,
        f"Ordered: {matters.title(turn, effect)}",
        Row(done, f"{pools.tokens(effect.tokens)}, for tier {effect.tier}. {seen}"),
        pools.left(turn, effect),
        Row("Ready", "At once" if due == turn.now else f"At {turn.moment(due)}"),
        prose=effect.plan,
    )
    ordered = f"Ordered: {matters.for_desk(turn, effect)}. {effect.plan}"
    turn.tell_staff(ordered, effect.character)
    if due == turn.now:
        _land(turn, effect)
    else:
        turn.after(due, about(Ready, effect))


def _land(turn: Tokens, effect: Effect) -> None:
    turn.cancel(about(Fit, effect))
    effect = replace(effect, state="active", due=None)
    if effect.benefit == "check":
        rows = [
            Row("To use", mention(f"+influence/add use {effect.number}: <skill, and what for>"))
        ]
        if effect.how == "burn":
            due = turn.after(timedelta(days=turn.rules.job_days), about(JobOver, effect))
            effect = replace(effect, due=due)
            rows.append(Row("Until", turn.moment(due)))
    elif effect.benefit in _NEED_WORDS:
        rows = [Row("Next", "A storyteller will say what it brings.")]
        minor = " After a drawn clash, it is only a minor success." if effect.weakened else ""
        question = f"What does {matters.for_desk(turn, effect)} bring?{minor}\n{effect.plan}"
        turn.ask_staff(about(Result, effect), question, concerns=matters.people(turn, effect))
    else:
        rows = [Row("Result", f"You have {effect.what(turn.rules)}.", "good")]
    turn.put(effect)
    turn.tell(effect.character, f"Ready: {matters.title(turn, effect)}", *rows)
    if effect.how == "burn":
        pools.leave_trail(turn, effect, f"obtained {effect.what(turn.rules)}")
    if effect.benefit == "equipment":
        endings.end(turn, effect, "burn")
