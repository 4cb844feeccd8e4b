"""How projects stand, read from their rows. Nothing here checks who is asking."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Cast

from influence.characters import players
from influence.cycles.windows.models import Cycle
from influence.cycles.windows.recusal.visibility import Visibility
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.rulesets.v20.project_models import Pact, Project, ProjectStep, Rival
from influence.rulesets.v20.rules import projects
from influence.rulesets.v20.rules import world as pure
from influence.text.marks import mention

State = Literal["proposed", "underway", "done", "closed"]


@dataclass(frozen=True)
class Standing:
    """How one project stands. `history` is its total after each cycle that moved it."""

    project: Project
    partners: Sequence[int]
    rivals: Sequence[int]
    history: Mapping[int, int]

    @property
    def label(self) -> str:
        return f"{self.project.owner.name}/{self.project.name}"

    @property
    def total(self) -> int:
        return self.history[max(self.history)] if self.history else 0

    @property
    def state(self) -> State:
        if self.project.closed:
            return "closed"
        if not self.project.needed:
            return "proposed"
        return "done" if self.total >= self.project.needed else "underway"

    @property
    def team(self) -> list[int]:
        return [self.project.owner_id, *self.partners]

    @property
    def people(self) -> list[int]:
        """Everyone whose player must stand aside from it."""
        return sorted({*self.team, *self.rivals, *self.project.concerns})

    def progress(self, *, exact: bool = False) -> str:
        """In the words that its team is allowed, unless `exact`."""
        if self.state in ("proposed", "closed"):
            return self.state
        if self.project.veiled and not exact:
            return projects.in_words(self.total, self.project.needed)
        return f"{self.total} of {self.project.needed}" + ", done" * (self.state == "done")

    def for_the_rules(self) -> pure.Project:
        team, rivals = (tuple(map(str, some)) for some in (self.team, self.rivals))
        project = self.project
        return pure.Project(str(project.pk), project.name, team, rivals, self.state == "underway")


def of(found: QuerySet[Project], reader: Visibility | None = None) -> list[Standing]:
    """For a storyteller as `reader`, the totals leave out orders that are hidden from them."""
    rows = list(found.select_related("owner").order_by("pk"))
    if not rows:
        return []
    ids = [row.pk for row in rows]
    partners, rivals, steps = defaultdict(list), defaultdict(list), defaultdict(list)
    for pk, who in Pact.in_force().filter(project__in=ids).values_list("project", "taker"):
        partners[pk].append(who)
    for rival in Rival.objects.filter(project__in=ids).order_by("pk"):
        rivals[rival.project_id].append(rival.character_id)
    counting = ProjectStep.in_force().filter(project__in=ids).order_by("pk")
    if reader and reader.is_involved:
        worked = {order for order in counting.values_list("order", flat=True) if order}
        counting = counting.exclude(order__in=reader.hidden_among(worked))
    for pk, turn, successes, cycle in counting.values_list("project", "turn", "successes", "cycle"):
        steps[pk].append(projects.Step(turn, successes, ruled=cycle is None))
    return [
        Standing(row, partners[row.pk], rivals[row.pk], projects.totals(steps[row.pk], row.needed))
        for row in rows
    ]


def one(project_id: int | str, reader: Visibility | None = None) -> Standing:
    return of(Project.objects.filter(pk=int(project_id)), reader)[0]


def known_to(characters: Collection[int]) -> QuerySet[Project]:
    joined, opposed = (each.values("project") for each in _let_in(characters))
    return Project.objects.filter(Q(owner__in=characters) | Q(pk__in=joined) | Q(pk__in=opposed))


def _let_in(characters: Collection[int]) -> tuple[QuerySet[Pact], QuerySet[Rival]]:
    """The rows by which these characters know of projects that they do not own."""
    joined = Pact.objects.filter(state=Pact.State.ALLOWED, taker__in=characters, asset=None)
    return joined, Rival.objects.filter(character__in=characters)


def for_the_city() -> dict[str, pure.Project]:
    return {str(each.project.pk): each.for_the_rules() for each in of(Project.objects.all())}


def for_player(reader: int) -> dict[str, pure.Project]:
    """Leaves out everyone else who has a hand in them."""
    me = (str(reader),)
    return {
        str(each.project.pk): replace(
            each.for_the_rules(),
            team=me * (reader in each.team),
            rivals=me * (reader in each.rivals),
        )
        for each in of(known_to([reader]))
    }


def stakes(characters: Collection[int]) -> list[QuerySet[Any, tuple[Any, ...]]]:
    """Rows of an id and its kind: the projects that these characters know of or are named in, and
    those who share an asset with them.
    """
    # SQLite cannot search a JSON list, so this searches its text, which reads "[4, 12]".
    named = Q(listed__regex=rf"[\[ ]({'|'.join(map(str, characters))})[],]")
    projects = Project.objects.alias(listed=Cast("concerns", TextField()))
    shared = Pact.in_force().filter(project=None).order_by()
    return [
        projects.filter(named | Q(owner__in=characters)).values_list("pk", Value("project")),
        *(each.values_list("project_id", Value("project")) for each in _let_in(characters)),
        shared.filter(giver__in=characters).values_list("taker_id", Value("character")),
        shared.filter(taker__in=characters).values_list("giver_id", Value("character")),
    ]


def done() -> set[int]:
    return {each.project.pk for each in of(Project.objects.all()) if each.state == "done"}


def announce_cycle(cycle: Cycle, now: datetime) -> None:
    """A team that did no work hears nothing, since the notice itself would tell of a rival."""
    worked_on = ProjectStep.objects.filter(cycle=cycle, successes__gt=0).values("project")
    for each in of(Project.objects.filter(pk__in=worked_on)):
        announce(each, now)


def announce(standing: Standing, now: datetime) -> None:
    news = f"{standing.project.name} now stands at: {standing.progress()}. {mention('+project')}"
    notices.send(NoticeKind.AFFAIRS, ((pk, news) for pk in standing.team), now)
    if standing.state == "done":
        how = mention(f"+cycle/tell {standing.project.owner.name}=<text>")
        tell_storytellers(
            standing.people, f"{standing.label} is done. Say what follows: {how}", now
        )


def tell_storytellers(people: Collection[int], text: str, now: datetime) -> None:
    """Leaves out those who play any of these people."""
    aside = [pk for pk, own in players.storytellers().items() if not own.isdisjoint(people)]
    notices.tell_storytellers(NoticeKind.DESK, text, now, but=aside)
