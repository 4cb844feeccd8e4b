"""A storyteller's verbs for effects and wars."""

from collections.abc import Callable, Iterator

from influence.core import limits
from influence.core.actor import Role
from influence.cycles.results import as_fields
from influence.cycles.seam import Conflict, Person, Row
from influence.cycles.seam.reading import judged
from influence.errors import Refusal
from influence.rulesets.tokens.rules import (
    contests,
    effects,
    endings,
    matters,
    pools,
    using,
)
from influence.rulesets.tokens.rules.state import RULESET, Effect, Pool, Side, Tokens
from influence.text import names
from influence.text.marks import mention
from influence.text.screens import Heading, Quote, Table


@RULESET.verb("clash", role=Role.STORYTELLER)
def clash(turn: Tokens, *, character: str, number: int, character_2: str, number_2: int) -> None:
    """+influence/staff clash <character>/<effect> <character>/<effect>

    Rolls a burn against an effect that it runs into, at once.

    Example: +influence/staff clash Drego/1 Ivanovitz/1
    """
    first, second = _effect(turn, character, number), _effect(turn, character_2, number_2)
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
def reveal(turn: Tokens, *, character: str, number: int, character_2: str) -> None:
    """+influence/staff reveal <character>/<effect> to <character>: <what they notice>

    Lets someone oppose a standing effect. Of a covert one they learn only your words.

    Example: +influence/staff reveal Ivanovitz/1 to Hernando: the questions at the docks
    """
    effect, who = _effect(turn, character, number), judged(turn, character_2)
    if effect.how == "burn" or effect.state == "lost" or who == effect.character:
        raise Refusal("Only someone else's standing lock can be opposed. For a burn, use clash.")
    words = limits.one_line(turn.text, limits.TITLE_LENGTH, "What they notice")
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
def veto(turn: Tokens, *, character: str, number: int) -> None:
    """+influence/staff veto <character>/<effect>[: <why>]

    Undoes an effect that its sphere could not bring about, and refunds its tokens.

    Example: +influence/staff veto Drego/1: No thief can get you that.
    """
    effects.veto(turn, _effect(turn, character, number), turn.text)


@RULESET.verb("lost", role=Role.STORYTELLER)
def lost(turn: Tokens, *, character: str, number: int) -> None:
    """+influence/staff lost <character>/<effect>[: <what happened>]

    Marks what a lock lent as lost, killed or spent. Its tokens are stuck until it is repaid.

    Example: +influence/staff lost Hernando/1: The cuirass is at the bottom of the harbour.
    """
    effect = _effect(turn, character, number)
    if (effect.how, effect.state) != ("lock", "active"):
        raise Refusal("Only a lock that is in force can be lost. To undo another, use veto.")
    endings.default_on(turn, effect)
    stuck = Row("Stuck", f"{pools.tokens(effect.tokens)}, until you make it good", "warn")
    turn.tell(effect.character, f"Lost: {matters.title(turn, effect)}", stuck, prose=turn.text)
    turn.say(f"{matters.for_desk(turn, effect)} is lost, and its tokens are stuck.")


@RULESET.verb("repaid", "end", role=Role.STORYTELLER)
def repaid(turn: Tokens, *, character: str, number: int) -> None:
    """+influence/staff repaid <character>/<effect>

    Ends any effect, lost or not, and frees the tokens that it has locked.

    Example: +influence/staff repaid Hernando/1
    """
    effect = _effect(turn, character, number)
    using.let_go(turn, effect, effect.character)
    turn.say(f"{matters.for_desk(turn, effect)} is ended.")


@RULESET.verb("for", role=Role.STORYTELLER)
def for_an_npc(turn: Tokens, *, npc: Person, order: Callable[[], None]) -> None:
    """+influence/staff for <npc>/<order>[: <text>]

    Gives any player's order for an NPC. +influence <npc> shows their sheet.

    Example: +influence/staff for Watch/lock Government check tier:2: Guards on the vault.
    """
    order()
    unsaid = ("Available", "Paid") if pools.is_hidden(turn, npc) else ()
    for told in (each for each in turn.changes.told if each.reader == npc):
        heading = Heading(f"{turn.name(npc)}: {told.heading}")
        rows = [row for row in told.rows if row.label not in unsaid]
        turn.say(heading, as_fields(rows), Quote(told.prose) if told.prose else "")


@RULESET.verb("effects", role=Role.STORYTELLER, reads_only=True)
def list_effects(turn: Tokens, *, sphere: str = "", character: str = "", number: int = 0) -> None:
    """+influence/staff effects <sphere>
    +influence/staff effects <character>/<effect>

    Lists everyone's effects and wars in a sphere, or shows one effect's plan.

    Example: +influence/staff effects Government
    """
    if character:
        effect = _effect(turn, character, number)
        turn.say(f"{matters.for_desk(turn, effect)}: {effect.state}.", Quote(effect.plan))
        return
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


def npcs(turn: Tokens) -> list[str]:
    """Those who have Influence to give orders with."""
    holders = {pool.character for pool in turn.all(Pool) if pool.rank}
    return sorted(turn.name(who) for who in holders if turn.is_npc(who) and turn.in_play(who))


def npc_named(turn: Tokens, typed: str) -> Person:
    if not turn.is_npc(who := judged(turn, typed)):
        raise Refusal(f"{turn.name(who)} is not an NPC, and gives their own orders.")
    return who


def _effect(turn: Tokens, name: str, serial: int) -> Effect:
    if effect := _left_behind(turn, name, serial):
        turn.concerns(*matters.people(turn, effect))
        return effect
    known = matters.visible(turn, Effect, who := judged(turn, name))
    return matters.pick(turn, known, str(serial), f"effect of {turn.name(who)}'s")


def _left_behind(turn: Tokens, name: str, serial: int) -> Effect | None:
    """A frozen or deleted character's, by their whole name. A namesake in play comes first."""
    found = [
        effect
        for effect in turn.all(Effect)
        if effect.number == serial and names.fold(turn.name(effect.character)) == names.fold(name)
    ]
    if any(turn.in_play(effect.character) for effect in found):
        return None
    return next((effect for effect in found if turn.may_see(*matters.people(turn, effect))), None)
