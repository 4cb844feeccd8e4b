"""Views across a whole cycle, the audit log, and who is in play."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from django.db import transaction
from django.db.models import Q

from influence.audit import services as audit
from influence.audit.models import AuditEntry
from influence.characters import players
from influence.characters import services as characters
from influence.characters.models import Character
from influence.core.actor import Actor, Role
from influence.core.filtering import filtered
from influence.cycles.windows.models import Cycle, Topic
from influence.cycles.windows.recusal import visibility
from influence.cycles.windows.recusal.conflicts import judged
from influence.cycles.windows.ruleset import character_topic, ruleset
from influence.cycles.windows.services import cycles, desk
from influence.cycles.windows.services.items import Item
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind

LOG_PAGE = 20


@dataclass(frozen=True)
class Conflict:
    label: str
    movers: Sequence[Item]
    guards: Sequence[Item]


@transaction.atomic
def conflicts(actor: Actor, about: str) -> tuple[Cycle, list[Conflict]]:
    """Lists the people and places that orders are aimed at, those with the most first."""
    overview = desk.overview(actor, what="the conflicts")
    wanted = ruleset().topic(actor, about)[0] if about else None
    live = {item.pk: (n, item) for n, item in enumerate(overview.items) if not item.lapsed}
    ties: dict[str, dict[str, list[Item]]] = defaultdict(lambda: defaultdict(list))
    labels: dict[str, str] = {}
    topics = Topic.objects.filter(cycle_id=overview.cycle.number, current=True)
    rows = [row for row in topics.values_list("order_id", "key", "label", "tie") if row[0] in live]
    for order_id, key, label, tie in sorted(rows, key=lambda row: live[row[0]][0]):
        ties[key][tie].append(live[order_id][1])
        labels[key] = label or labels.get(key, "")
    found = []
    for key, tied in ties.items():
        movers = tied[Topic.Tie.AIMS]
        if wanted and key != wanted:
            movers = [each for each in movers if character_topic(each.character_id) == wanted]
        if movers:
            found.append(Conflict(labels[key], movers, tied[Topic.Tie.GUARDS]))
    return overview.cycle, sorted(found, key=lambda each: (-len(each.movers), each.label))


def log(actor: Actor, about: str, page: int) -> tuple[list[AuditEntry], bool]:
    """Returns a page, newest first, and whether there is more. `about` is a kind or a character."""
    seen = visibility.of(actor)
    off_limits = players.off_limits(actor)
    theirs = Q(subject_id__in=off_limits)
    for pk in off_limits:
        theirs |= Q(others__contains=f" {pk} ")
    entries = AuditEntry.objects.exclude(theirs & (~Q(author_id__in=seen.own) | Q(kind="flag")))
    if not seen.sees_everything:
        entries = entries.exclude(kind="correction")  # an old report may tell of any order
    if waiting := cycles.unpublished():
        seen.note_peek(waiting[0].number)  # its lines describe orders
    if kind := AuditEntry.kind_called(about):
        entries = entries.filter(kind=kind)
    elif about:
        character = characters.find(actor, about, retired=True)
        entries = entries.filter(Q(subject=character) | Q(author=character))

    def unhidden(lines: list[AuditEntry]) -> list[AuditEntry]:
        hidden = seen.hidden_among([line.order_id for line in lines if line.order_id])
        return [line for line in lines if line.order_id not in hidden]

    start = (page - 1) * LOG_PAGE
    shown = filtered(entries.order_by("-pk"), unhidden, LOG_PAGE + 5)
    found = list(islice(shown, start, start + LOG_PAGE + 1))
    return found[:LOG_PAGE], len(found) > LOG_PAGE


@transaction.atomic
def set_status(actor: Actor, name: str, status: Character.Status) -> Character:
    actor.require(Role.STAFF)
    who = judged(actor, name, "do that")
    if who.object_id is None and not who.npc:
        raise Refusal(f"{who.name} was deleted from the game, and cannot come back.")
    characters.set_status(who, status)
    audit.record(actor, "change", f"marked {who.name} as {status}", subject=who.pk)
    notices.tell(
        NoticeKind.AFFAIRS, who.pk, f"Staff have marked you as {status} for influence.", actor.now
    )
    return who
