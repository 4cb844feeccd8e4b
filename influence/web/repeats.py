"""A form that is sent twice acts once, and gets the same answer both times."""

import hashlib
from datetime import timedelta

from influence.web.models import SentForm
from influence.web.visits import Visit

_REMEMBERED_FOR = timedelta(days=2)


def earlier(visit: Visit) -> SentForm | None:
    return SentForm.objects.filter(digest=_digest(visit)).first()


def remember(visit: Visit, address: str, reply: str) -> None:
    now = visit.actor.now
    SentForm.objects.filter(at__lt=now - _REMEMBERED_FOR).delete()
    SentForm.objects.create(digest=_digest(visit), at=now, address=address, reply=reply)


def _digest(visit: Visit) -> str:
    """Every drawing of a page has its own `drawn` field, so the same words can be sent anew."""
    sent = (visit.actor.id, visit.request.get_full_path(), sorted(visit.data.lists()))
    return hashlib.sha256(repr(sent).encode()).hexdigest()
