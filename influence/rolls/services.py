"""Who sees a roll, and looking back over the rolls that someone saw."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from influence.audit import services as audit
from influence.characters import presence
from influence.characters import services as characters
from influence.core.actor import Actor
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.requests.services import filing as requests
from influence.rolls.models import SeenRoll
from influence.text.names import fold, quoted
from influence.text.words import listed

KEPT_DAYS = 90
MOST_LISTED = 20


@dataclass(frozen=True)
class Occasion:
    """`to` is some names, a request's number, or None for the room."""

    to: Collection[str] | int | None = None
    reason: str = ""


def show(actor: Actor, occasion: Occasion, pool: str, result: str) -> str:
    """Tells the audience, logs the roll, and returns who saw it.

    Call it inside the roll's transaction: a refusal then undoes a roll that no one has seen.
    """
    to, reason = occasion.to, occasion.reason
    # The reason comes last and in quotes, so that it cannot pass for the result.
    text = f"rolls {pool}: {result}." + (f" Reason: {quoted(reason)}" if reason else "")
    readers: Collection[int] = ()
    if to is None:
        readers, audience = presence.company(actor), "the room"
    elif isinstance(to, int):
        requests.add_visible_entry(actor, to, f"{actor.name} {text}")
        audience = f"request {to}"
    else:
        people = (characters.addressee(actor, name) for name in to if fold(name) != "me")
        named = {person.pk: person.name for person in people if person.pk != actor.id}
        readers, audience, text = named, listed(named.values()), f"privately {text}"
    notices.send(NoticeKind.AFFAIRS, ((pk, f"{actor.name} {text}") for pk in readers), actor.now)

    SeenRoll.objects.filter(at__lt=actor.now - timedelta(days=KEPT_DAYS)).delete()
    SeenRoll.objects.bulk_create(
        SeenRoll(
            reader_id=pk,
            roller_id=actor.id,
            roller_name=actor.name,
            at=actor.now,
            pool=pool,
            result=result,
            reason=reason,
            audience=audience if pk == actor.id else "",
        )
        for pk in (actor.id, *readers)
    )
    return audience or "no one else"


def log(actor: Actor, name: str) -> list[SeenRoll]:
    """The latest rolls that the actor saw, oldest first. A storyteller may see all of someone's."""
    seen = SeenRoll.objects.filter(reader_id=actor.id)
    if name:
        roller = characters.own(actor) if fold(name) == "me" else characters.find(actor, name)
        if actor.is_storyteller:
            audit.record_read(actor, roller.pk, f"{roller.name}'s rolls")
            seen = SeenRoll.objects.filter(reader=roller)
        seen = seen.filter(roller=roller)
    return list(seen.order_by("-pk")[:MOST_LISTED])[::-1]
