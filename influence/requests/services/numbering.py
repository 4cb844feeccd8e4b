"""A request's number is its key, unless it has a job in the game's own system."""

from collections.abc import Iterable

from django.db.models import F

from influence.core import wayin
from influence.requests.models import OPEN, Request

# An open request whose key is also the number of an open job is given this much more.
_ASIDE = 100_000


def renumber(request: Request, number: int) -> None:
    others = Request.objects.filter(OPEN).exclude(pk=request.pk)
    clashing = others.filter(pk=number, job_number=None) | others.filter(job_number=number)
    clashing.update(job_number=F("pk") + _ASIDE)
    request.job_number = number
    request.save(update_fields=["job_number"])


def avoid_the_games(new: Iterable[Request]) -> None:
    for request in new if wayin.current.has_jobs else ():
        if Request.objects.filter(OPEN, job_number=request.pk).exists():
            renumber(request, request.pk + _ASIDE)
