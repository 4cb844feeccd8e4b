"""A storyteller who plays must not tip their own orders, or those against them, from the side.

They know their own, so that is refused. A refusal would tell them of another's, so that is
flagged to their colleagues instead.
"""

from influence.actor import Actor
from influence.audit import services as audit
from influence.characters import notices, players
from influence.characters.models import Character
from influence.cycles.models import Cycle, Order, Topic
from influence.cycles.ruleset import character_topic, ruleset
from influence.cycles.services import cycles, sight
from influence.cycles.services.items import Item
from influence.errors import Refusal


def judged(actor: Actor, typed: str, doing: str) -> Character:
    """As `players.judged`, for a change that could sway orders by or against the character."""
    character = players.judged(actor, typed, doing)
    about_to_change(actor, character)
    return character


def about_to_change(actor: Actor, character: Character) -> None:
    """Something of another's: their sheet, say, or an asset."""
    waiting = require_no_stake(actor, character_topic(character.pk), character.name)
    hidden = sight.of(actor).veil([cycle.number for cycle in waiting], [character.pk]).hidden
    if hidden and Order.objects.filter(pk__in=hidden.keys(), character=character).exists():
        _flag(actor, f"changed something of {character.name}'s, who has an order hidden from them")


def require_no_stake(actor: Actor, topic: str, name: str) -> list[Cycle]:
    """Returns the unpublished cycles. To aim there afterwards is flagged: see `note_peek`."""
    waiting = cycles.unpublished()
    unrolled = [cycle.number for cycle in waiting if not cycle.is_rolled]
    theirs = Topic.objects.filter(cycle_id__in=unrolled, character_id__in=players.off_limits(actor))
    if theirs.filter(key=topic, current=True, tie__in=Topic.OPPOSED).exists():
        raise Refusal(
            f"Your own character has an order on {name}, so until it is rolled another "
            "storyteller must do that."
        )
    if waiting:
        sight.of(actor).note_peek(waiting[-1].number)
    return waiting


def require_not_named(actor: Actor, text: str, what: str) -> None:
    """For something that they can read anyway, such as a request to plot against them."""
    if not players.may_judge_all(actor, ruleset().storytellers_named([text])[0]):
        raise Refusal(f"{what} names your own character, so another storyteller must rule on it.")


def note_peek(actor: Actor) -> None:
    """They have seen something that could guide their own orders in the open window."""
    if cycle := cycles.open_or_none():
        sight.of(actor).note_peek(cycle.number)


def ruled_on(actor: Actor, item: Item) -> None:
    hidden = sight.of(actor).hidden_in(item.cycle_id)
    live = Topic.objects.filter(cycle_id=item.cycle_id, current=True, tie__in=Topic.OPPOSED)
    keys = live.filter(order_id=item.pk).values("key")
    opposing = Topic.Tie.AIMS if item.guard else Topic.Tie.GUARDS
    if hidden and live.filter(key__in=keys, tie=opposing, order_id__in=hidden).exists():
        _flag(actor, f"ruled on an order of {item.owner}'s that meets one hidden from them")


def _flag(actor: Actor, text: str) -> None:
    audit.record(actor, "flag", text, subject=actor.id)
    news = f"{actor.name} has done something that a colleague should look at: +cycle/log flags"
    notices.tell_storytellers(news, actor.now, but=players.own_ids(actor))
