"""The storytellers' bank of rumours."""

from collections.abc import Collection

from django.db import transaction

from influence.audit import services as audit
from influence.characters import players
from influence.core import limits
from influence.core.actor import Actor, Role
from influence.cycles.windows.models import Order
from influence.cycles.windows.recusal import conflicts, visibility
from influence.cycles.windows.services import cycles
from influence.errors import Refusal
from influence.rulesets.v20.models import Organisation, Rumour
from influence.rulesets.v20.rules.rumours import organisation_topic
from influence.rulesets.v20.services import loading
from influence.text import names
from influence.text.marks import advice, mention


@transaction.atomic
def bank(actor: Actor, typed: str) -> list[tuple[str, Rumour]]:
    """Each with the name of its area or organisation."""
    actor.require(Role.STORYTELLER)
    known = topics()
    labels = {topic: name for name, topic in known.items()}
    rumours = Rumour.objects.filter(retired=False).order_by("topic", "grade", "pk")
    audit.record(actor, "read", "read the bank of rumors")
    chosen = rumours.filter(topic=_topic(typed, known)) if typed else rumours
    conflicts.note_peek(actor)
    return [(labels.get(each.topic, each.topic), each) for each in _in_sight(actor, chosen)]


@transaction.atomic
def add(actor: Actor, typed: str, text: str, grade: int, *, true: bool) -> tuple[str, Rumour]:
    actor.require(Role.STORYTELLER)
    _require_not_listening(actor)
    known = topics()
    topic = _topic(typed, known)
    text = limits.within(text, limits.ORDER_TEXT_LENGTH, "The rumor")
    rumour = Rumour.objects.create(topic=topic, text=text, grade=grade, true=true)
    cycles.revise()
    audit.record(actor, "change", f"added rumor {rumour.pk}")
    return next(name for name, each in known.items() if each == topic), rumour


@transaction.atomic
def retire(actor: Actor, number: int) -> None:
    actor.require(Role.STORYTELLER)
    _require_not_listening(actor)
    rumour = Rumour.objects.filter(pk=number, retired=False)
    if not _in_sight(actor, rumour):
        raise Refusal(f"There is no rumor {number}. {mention('+cycle/rumors')} lists them.")
    rumour.update(retired=True)
    cycles.revise()
    audit.record(actor, "change", f"removed rumor {number}")


def _in_sight(actor: Actor, rumours: Collection[Rumour]) -> list[Rumour]:
    return visibility.not_about_them(actor, rumours, [each.text for each in rumours])


def _require_not_listening(actor: Actor) -> None:
    unrolled = [cycle.number for cycle in cycles.unpublished() if not cycle.is_rolled]
    theirs = Order.objects.filter(cycle_id__in=unrolled, character_id__in=players.off_limits(actor))
    if any(given["action"] == "rumors" for given in theirs.values_list("given", flat=True)):
        raise Refusal(
            "Your own character is listening for rumors, so until that is rolled another "
            "storyteller must stock the bank."
        )
    conflicts.note_peek(actor)


def topics() -> dict[str, str]:
    groups = Organisation.objects.values_list("name", "pk")
    areas = {area: area for area in loading.rules().areas}
    return {**areas, **{name: organisation_topic(str(pk)) for name, pk in groups}}


def _topic(typed: str, topics: dict[str, str]) -> str:
    fix = advice(f"See {mention('+influence/areas')} and {mention('+domain/orgs')}.")
    return names.pick(typed, topics, "There is no area or organisation called", fix)
