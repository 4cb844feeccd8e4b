"""Who may see and handle which requests. Every look-up starts here."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q

from influence.characters import players
from influence.core import config
from influence.core.actor import Actor, Role
from influence.errors import Refusal
from influence.requests.models import Request, RequestReader
from influence.requests.services import kinds
from influence.text.marks import mention


def unhidden(actor: Actor, requests: list[Request]) -> list[Request]:
    """A storyteller may see any request that its kind does not hide from them."""
    hidden: set[int] = set()
    for kind in config.parts(kinds.RequestKind) if actor.is_storyteller else ():
        if numbers := [each.pk for each in requests if each.kind == kind.key]:
            hidden.update(kind.hidden_from(actor, numbers))
    return [each for each in requests if each.pk not in hidden]


def handling(own: Collection[int]) -> Q:
    """Where a storyteller counts as staff. On a request of their own they are just the player."""
    return ~Q(owner_id__in=own, staff_job=False)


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
    """Another's is as good as missing."""
    if thread := thread_or_none(actor, number, lock=lock):
        return thread
    if actor.is_storyteller:
        raise Refusal(f"There is no request {number}. {mention('+jobs/all')} lists them.")
    raise Refusal(f"You have no request {number}. {mention('+myjobs/all')} lists yours.")


def thread_or_none(actor: Actor, number: int, *, lock: bool = False) -> Thread | None:
    found = unhidden(actor, _numbered(number, None if actor.is_storyteller else actor.id, lock))
    if not found:
        return None
    # A game's own jobs system may use a number again, or one that a closed request has.
    request = max(found, key=lambda each: (each.is_open, each.pk))
    handled = actor.is_storyteller and bool(_if_handled(request.pk, players.off_limits(actor)))
    return Thread(request, _readers_of(request.pk), handled)


def find_handled(actor: Actor, number: int) -> Thread:
    actor.require(Role.STORYTELLER)
    thread = find(actor, number, lock=True)
    if not thread.handled:
        raise Refusal(
            f"Request {number} is your own, so another storyteller must do that. You can write to "
            f"them with {mention(f'+myjob/add {number}=<text>')}."
        )
    return thread


def _numbered(number: int, party: int | None, lock: bool) -> list[Request]:
    requests = Request.objects.filter(Q(pk=number, job_number=None) | Q(job_number=number))
    if party is not None:
        requests = requests.filter(readers__character_id=party, readers__party=True)
    return list(requests.select_for_update() if lock else requests)


def _if_handled(pk: int, own: Collection[int]) -> list[tuple[int]]:
    return list(Request.objects.filter(handling(own), pk=pk).values_list("pk"))


def _readers_of(pk: int) -> list[RequestReader]:
    return list(RequestReader.objects.filter(request_id=pk).order_by("pk"))
