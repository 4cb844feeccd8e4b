"""The storytellers' bank of rumours."""

from django.db import transaction

from influence import limits
from influence.actor import Actor, Role
from influence.audit import services as audit
from influence.errors import Refusal
from influence.rulesets.v20.models import Organisation, Rumour
from influence.rulesets.v20.rules.rumours import organisation_topic
from influence.rulesets.v20.services import loading
from influence.text import names


def bank(actor: Actor, typed: str) -> list[tuple[str, Rumour]]:
    """Each with the name of its area or organisation."""
    actor.require(Role.STORYTELLER)
    topics = _topics()
    labels = {topic: name for name, topic in topics.items()}
    rumours = Rumour.objects.filter(retired=False).order_by("topic", "grade", "pk")
    audit.record(actor, "read", "read the bank of rumors")
    chosen = rumours.filter(topic=_topic(typed, topics)) if typed else rumours
    return [(labels.get(rumour.topic, rumour.topic), rumour) for rumour in chosen]


@transaction.atomic
def add(actor: Actor, typed: str, text: str, grade: int, *, true: bool) -> tuple[str, Rumour]:
    actor.require(Role.STORYTELLER)
    topics = _topics()
    topic = _topic(typed, topics)
    text = limits.within(text, limits.ORDER_TEXT_LENGTH, "The rumor")
    rumour = Rumour.objects.create(topic=topic, text=text, grade=grade, true=true)
    audit.record(actor, "change", f"added rumor {rumour.pk}")
    return next(name for name, each in topics.items() if each == topic), rumour


@transaction.atomic
def retire(actor: Actor, number: int) -> None:
    actor.require(Role.STORYTELLER)
    if not Rumour.objects.filter(pk=number, retired=False).update(retired=True):
        raise Refusal(f"There is no rumor {number}. +cycle/rumors lists them.")
    audit.record(actor, "change", f"removed rumor {number}")


def _topics() -> dict[str, str]:
    groups = Organisation.objects.values_list("name", "pk")
    areas = {area: area for area in loading.rules().areas}
    return {**areas, **{name: organisation_topic(str(pk)) for name, pk in groups}}


def _topic(typed: str, topics: dict[str, str]) -> str:
    fix = "See +influence/areas and +domain/orgs."
    return names.pick(typed, topics, "There is no area or organisation called", fix)
