"""A storyteller's verbs for effects and wars."""

import re
from collections.abc import Iterator

from influence.core import limits
from influence.core.actor import Role
from influence.cycles.results import as_fields
from influence.cycles.seam import Conflict, Row
from influence.cycles.seam.reading import subject
from influence.errors import Refusal
from influence.rulesets.tokens.rules import (
    contests,
    effects,
    endings,
    matters,
    pools,
    using,
)
from influence.rulesets.tokens.rules.state import ORDERS, RULESET, Effect, Side, Tokens
from influence.text import names
from influence.text.arguments import UsageError, as_number, required
from influence.text.marks import mention
from influence.text.screens import Heading, Quote, Table

_EFFECT_THEN_MORE = re.compile(r"(.+?/ ?#?[0-9]+),? (?:(?:with|to|and|vs?|against) )?(.+)")


@RULESET.verb("clash", role=Role.STORYTELLER)
def clash(turn: Tokens, typed: str) -> None:
    """+influence/staff clash <character>/<effect> <character>/<effect>

    Rolls a burn against an effect that it runs into, at once.

    Example: +influence/staff clash Drego/1 Ivanovitz/1
    """
    first, rest = _effect_and_more(turn, typed, "Give two effects, each as <character>/<number>.")
    second = _effect(turn, rest)
    if first.character == second.character:
        raise Refusal("Both are one character's. A clash takes two.")
    if first.how == second.how == "lock":
        raise Refusal("Two locks fight by a bidding war. Reveal one, so that it can be opposed.")
    if "lost" in (first.state, second.state):
        raise Refusal("A lost effect protects nothing, so there is no clash.")
    first = matters.watched(turn, first, second.character)
    second = matters.watched(turn, second, first.character)
    turn.say(contests.settle(turn, first, second))


@RULESET.verb("reveal", role=Role.STORYTELLER)
def reveal(turn: Tokens, typed: str) -> None:
    """+influence/staff reveal <character>/<effect> to <character>: <what they notice>

    Lets someone oppose a standing effect. Of a covert one they learn only your words.

    Example: +influence/staff reveal Ivanovitz/1 to Hernando: the questions at the docks
    """
    effect, name = _effect_and_more(turn, typed, "Give the effect, and who notices it.")
    turn.concerns(who := turn.find(name))
    if effect.how == "burn" or effect.state == "lost" or who == effect.character:
        raise Refusal("Only someone else's standing lock can be opposed. For a burn, use clash.")
    words = required(turn.text, "Say what they notice, after a colon and a space.")
    words = limits.one_line(words, limits.TITLE_LENGTH, "What they notice")
    lead = matters.give_lead(turn, who, effect, names.quoted(words))
    turn.tell(
        who,
        f"Noticed: #{lead.number}, a standing effect",
        Row("Behind it", matters.face(turn, effect)),
        Row(
            "To fight it",
            mention(f"+influence/add oppose {lead.number} <pool> <tokens>: <how>"),
        ),
        prose=words,
    )
    turn.say(f"{turn.name(who)} can now oppose it, as the work of {matters.face(turn, effect)}.")


@RULESET.verb("veto", role=Role.STORYTELLER)
def veto(turn: Tokens, typed: str) -> None:
    """+influence/staff veto <character>/<effect>[: <why>]

    Undoes an effect that its sphere could not bring about, and refunds its tokens.

    Example: +influence/staff veto Drego/1: No thief can get you that.
    """
    effects.veto(turn, _effect(turn, typed), turn.text)


@RULESET.verb("lost", role=Role.STORYTELLER)
def lost(turn: Tokens, typed: str) -> None:
    """+influence/staff lost <character>/<effect>[: <what happened>]

    Marks what a lock lent as lost, killed or spent. Its tokens are stuck until it is repaid.

    Example: +influence/staff lost Hernando/1: The cuirass is at the bottom of the harbour.
    """
    effect = _effect(turn, typed)
    if (effect.how, effect.state) != ("lock", "active"):
        raise Refusal("Only a lock that is in force can be lost. To undo another, use veto.")
    endings.default_on(turn, effect)
    stuck = Row("Stuck", f"{pools.tokens(effect.tokens)}, until you make it good", "warn")
    turn.tell(effect.character, f"Lost: {matters.title(turn, effect)}", stuck, prose=turn.text)
    turn.say(f"{matters.for_desk(turn, effect)} is lost, and its tokens are stuck.")


@RULESET.verb("repaid", "end", role=Role.STORYTELLER)
def repaid(turn: Tokens, typed: str) -> None:
    """+influence/staff repaid <character>/<effect>

    Ends any effect, lost or not, and frees the tokens that it has locked.

    Example: +influence/staff repaid Hernando/1
    """
    effect = _effect(turn, typed)
    using.let_go(turn, effect, effect.character)
    turn.say(f"{matters.for_desk(turn, effect)} is ended.")


@RULESET.verb("for", role=Role.STORYTELLER)
def for_an_npc(turn: Tokens, typed: str) -> None:
    """+influence/staff for <npc>/<order>[: <text>]

    Gives any player's order for an NPC. +influence <npc> shows their sheet.

    Example: +influence/staff for Watch/lock Government check tier:2: Guards on the vault.
    """
    who, line = subject(turn, typed, "an order")
    if not turn.is_npc(who):
        raise Refusal(f"{turn.name(who)} is not an NPC, and gives their own orders.")
    verb, _, words = line.partition(" ")
    orders = {
        name: give for spellings, when, give in ORDERS if when(turn.rules) for name in spellings
    }
    names.pick(verb, orders, "There is no order")(turn, who, words)
    unsaid = ("Available", "Paid") if pools.is_hidden(turn, who) else ()
    for told in (each for each in turn.changes.told if each.reader == who):
        heading = Heading(f"{turn.name(who)}: {told.heading}")
        rows = [row for row in told.rows if row.label not in unsaid]
        turn.say(heading, as_fields(rows), Quote(told.prose) if told.prose else "")


@RULESET.verb("effects", role=Role.STORYTELLER, reads_only=True)
def list_effects(turn: Tokens, typed: str) -> None:
    """+influence/staff effects <sphere>
    +influence/staff effects <character>/<effect>

    Lists everyone's effects and wars in a sphere, or shows one effect's plan.

    Example: +influence/staff effects Government
    """
    if "/" in typed:
        effect = _effect(turn, typed)
        turn.say(f"{matters.for_desk(turn, effect)}: {effect.state}.", Quote(effect.plan))
        return
    sphere = names.pick_name(required(typed, "Name a sphere."), turn.rules.spheres, "No sphere is")
    everything: list[Effect | Side] = [*turn.all(Effect), *turn.all(Side)]
    rows = [
        (f"{turn.name(each.character)}/{each.number}", each.mode, *_described(turn, each))
        for each in everything
        if names.fold(each.sphere) == names.fold(sphere)
        and turn.may_see(*matters.people(turn, each))
    ]
    table = Table(("Whose", "Mode", "Tokens", "What"), sorted(rows))
    turn.say(table if rows else f"Nothing is under way in {sphere}.")


@RULESET.conflicts
def _wars(turn: Tokens) -> Iterator[Conflict]:
    for side in turn.all(Side):
        foe = matters.opposite(turn, side)
        if effect := matters.defended(turn, foe):
            tokens = f"{contests.weight(turn, side)} tokens to {contests.weight(turn, foe)}"
            yield Conflict(
                turn.name(side.character),
                matters.for_desk(turn, effect),
                f"{side.mode} bidding war, {tokens}",
                matters.people(turn, side),
            )


def _described(turn: Tokens, matter: Effect | Side) -> tuple[str, str]:
    weight = str(contests.weight(turn, matter))
    if isinstance(matter, Side):
        return weight, f"war with {turn.name(matter.foe)}/{matter.foe_number}"
    return weight, f"{matter.how}, {matter.state}: {matter.what(turn.rules)}"


def _effect(turn: Tokens, typed: str) -> Effect:
    if effect := _left_behind(turn, typed):
        turn.concerns(*matters.people(turn, effect))
        return effect
    who, serial = subject(turn, typed, "the effect's number")
    known = matters.visible(turn, Effect, who)
    return matters.pick(turn, known, serial, f"effect of {turn.name(who)}'s")


def _left_behind(turn: Tokens, typed: str) -> Effect | None:
    """A frozen or deleted character's, by their whole name. A namesake in play comes first."""
    name, _, serial = (part.strip() for part in typed.partition("/"))
    found = [
        effect
        for effect in turn.all(Effect)
        if effect.number == as_number(serial)
        and names.fold(turn.name(effect.character)) == names.fold(name)
    ]
    if any(turn.in_play(effect.character) for effect in found):
        return None
    return next((effect for effect in found if turn.may_see(*matters.people(turn, effect))), None)


def _effect_and_more(turn: Tokens, typed: str, missing: str) -> tuple[Effect, str]:
    parts = _EFFECT_THEN_MORE.fullmatch(typed)
    if not parts:
        raise UsageError(missing)
    return _effect(turn, parts[1]), parts[2]
