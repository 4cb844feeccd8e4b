"""Who may see and handle which requests. Every look-up starts here."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet

from influence.actor import Actor, Role
from influence.characters import players
from influence.errors import Refusal
from influence.requests import kinds
from influence.requests.models import Request, RequestReader


def visible_to(actor: Actor) -> QuerySet[Request]:
    if actor.is_storyteller:
        hidden = [pk for kind in kinds.registered for pk in kind.hidden_from(actor)]
        return Request.objects.exclude(pk__in=hidden) if hidden else Request.objects.all()
    ties = RequestReader.objects.filter(request=OuterRef("pk"), character_id=actor.id, party=True)
    return Request.objects.filter(Exists(ties))


def handled_by(actor: Actor) -> QuerySet[Request]:
    """Where the actor counts as staff. On a request of their own they are just the player."""
    if not actor.is_storyteller:
        return Request.objects.none()
    return visible_to(actor).exclude(owner_id__in=players.off_limits(actor), staff_job=False)


@dataclass(frozen=True)
class Thread:
    """A request as one actor stands to it."""

    request: Request
    readers: list[RequestReader]
    handled: bool

    @property
    def parties(self) -> list[RequestReader]:
        return [reader for reader in self.readers if reader.party]

    @property
    def participants(self) -> list[RequestReader]:
        return [party for party in self.parties if party.character_id != self.request.owner_id]

    def reader(self, character_id: int) -> RequestReader | None:
        return next((each for each in self.readers if each.character_id == character_id), None)


def find(actor: Actor, number: int, *, lock: bool = False) -> Thread:
    """One query: a request always has its owner's row. Another's is as good as missing."""
    rows = (
        RequestReader.objects.filter(Exists(visible_to(actor).filter(pk=number)), request_id=number)
        .annotate(handled=Exists(handled_by(actor).filter(pk=number)))
        .select_related("request")
        .order_by("pk")
    )
    readers = list(rows.select_for_update() if lock else rows)
    if not readers:
        if actor.is_storyteller:
            raise Refusal(f"There is no request {number}. +jobs/all lists them.")
        raise Refusal(f"You have no request {number}. +myjobs/all lists yours.")
    return Thread(readers[0].request, list(readers), readers[0].handled)


def find_handled(actor: Actor, number: int) -> Thread:
    actor.require(Role.STORYTELLER)
    thread = find(actor, number, lock=True)
    if not thread.handled:
        raise Refusal(
            f"Request {number} is your own, so another storyteller must do that. "
            f"You can write to them with +myjob/add {number}=<text>."
        )
    return thread
