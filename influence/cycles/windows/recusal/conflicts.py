"""A storyteller who plays must not tip their own orders, or those against them, from the side.

They know their own, so that is refused. A refusal would tell them of another's, so that is
flagged to their colleagues instead.
"""

from influence.audit import services as audit
from influence.characters import players
from influence.characters.models import Character
from influence.core.actor import Actor
from influence.cycles.windows.models import Cycle, Order, Topic
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.ruleset import character_topic, ruleset
from influence.cycles.windows.services import cycles
from influence.cycles.windows.services.items import Item
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.text.marks import mention


def judged(actor: Actor, typed: str, doing: str) -> Character:
    """Finds a character whom the actor may change, in a way that could affect a roll."""
    character = players.judged(actor, typed, doing)
    about_to_change(actor, character)
    return character


def about_to_change(actor: Actor, character: Character) -> None:
    """Call this before changing another's sheet or assets. It may refuse, or flag the change."""
    waiting = require_no_stake(actor, character_topic(character.pk), character.name)
    hidden = (
        visibility.of(actor)
        .hidden_orders([cycle.number for cycle in waiting], [character.pk])
        .hidden
    )
    if hidden and Order.objects.filter(pk__in=hidden.keys(), character=character).exists():
        flag(actor, f"changed something of {character.name}'s, who has an order hidden from them")


def require_no_stake(actor: Actor, topic: str, name: str) -> list[Cycle]:
    """Call this before changing a character or place. Returns the unpublished cycles."""
    cycles.revise()
    waiting = cycles.unpublished()
    unrolled = [cycle.number for cycle in waiting if not cycle.is_rolled]
    theirs = Topic.objects.filter(cycle_id__in=unrolled, character_id__in=players.off_limits(actor))
    if theirs.filter(key=topic, current=True, tie__in=Topic.OPPOSED).exists():
        raise Refusal(
            f"Your own character has an order on {name}, so until it is rolled another "
            "storyteller must do that."
        )
    if waiting:
        visibility.of(actor).note_peek(waiting[-1].number)
    return waiting


def require_not_named(actor: Actor, text: str, what: str) -> None:
    """Refuses a decision on a text that names the actor's character, though they may read it."""
    if not players.may_judge_all(actor, ruleset().storytellers_named([text])[0]):
        raise Refusal(f"{what} names your own character, so another storyteller must rule on it.")


def note_peek(actor: Actor) -> None:
    """Records that the actor has seen a secret that could guide their own open orders."""
    if cycle := cycles.open_or_none():
        visibility.of(actor).note_peek(cycle.number)


def require_may_rule(actor: Actor, before: Item, after: Order) -> None:
    """Checks a ruling that has just been made. A refusal here undoes it.

    No refusal depends on a hidden order, since it would then give that order away.
    """
    if after.pk in visibility.of(actor).redrawn().hidden_in(after.cycle_id, after.character_id):
        raise Refusal(
            "That would aim the order at your own character, or at someone or somewhere that your "
            "own character has an order on. Ask another storyteller.",
            code="recused",
        )
    if before.guard or after.guard or (after.unread and after.voided):
        require_neutral(actor, "rule on anything that is, or may be, a guard")
    if ruleset().sways_another(after):
        require_neutral(actor, "rule on a lent action, which is like a guard in that")
    _flag_if_opposed(actor, before)


def require_neutral(actor: Actor, doing: str) -> None:
    """Refuses one who plays, unless every storyteller does."""
    if players.also_plays(actor) and players.has_neutral_colleague(actor):
        raise Refusal(
            "You also play, and a guard may stand between someone and your own character. Ask a "
            f"storyteller who does not play to {doing}.",
            code="recused",
        )


def _flag_if_opposed(actor: Actor, item: Item) -> None:
    live = Topic.objects.filter(cycle_id=item.cycle_id, current=True, tie__in=Topic.OPPOSED)
    keys = live.filter(order_id=item.pk).values("key")
    opposing = Topic.Tie.AIMS if item.guard else Topic.Tie.GUARDS
    met = set(live.filter(key__in=keys, tie=opposing).values_list("order_id", flat=True))
    if met and visibility.of(actor).hidden_among(met):
        flag(actor, f"ruled on an order of {item.owner}'s that meets one hidden from them")


def flag(actor: Actor, text: str) -> None:
    audit.record(actor, "flag", text, subject=actor.id)
    news = (
        f"{actor.name} has done something that a colleague should look at: "
        f"{mention('+cycle/log flags')}"
    )
    notices.tell_storytellers(NoticeKind.DESK, news, actor.now, but=players.own_ids(actor))
