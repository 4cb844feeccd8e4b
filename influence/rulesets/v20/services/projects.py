"""Projects: proposing and running them, and putting orders to work on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from django.db import transaction

from influence.audit import services as audit
from influence.characters import players, secrecy
from influence.characters import services as characters
from influence.core import limits
from influence.core.actor import Actor, Role
from influence.cycles.windows.models import PlotNote
from influence.cycles.windows.recusal import conflicts, visibility
from influence.cycles.windows.recusal.visibility import Visibility
from influence.cycles.windows.ruleset import ruleset
from influence.cycles.windows.services import cycles
from influence.errors import Refusal
from influence.notices import services as notices
from influence.notices.models import NoticeKind
from influence.rulesets.v20.project_models import Project, ProjectStep, Rival
from influence.rulesets.v20.rules import phrases, pools
from influence.rulesets.v20.rules.actions import TABLE
from influence.rulesets.v20.rules.world import Asset, Effort, Order, World
from influence.rulesets.v20.services import loading, orders, plans, progress
from influence.rulesets.v20.services.orders import Outlook, Written
from influence.rulesets.v20.services.progress import Standing
from influence.text import names
from influence.text.arguments import as_number
from influence.text.marks import mention
from influence.text.words import listed

MOST_PROPOSED = 10

_RECUSED = "That concerns your own character, so ask another storyteller."


@dataclass(frozen=True)
class Seen:
    """A project as one reader may see it. A rival gets only its name, and whether it is over."""

    label: str
    name: str
    progress: str
    underway: bool
    on_team: bool = False
    is_rival: bool = False
    can_close: bool = False
    text: str = ""
    history: Mapping[int, int] = field(default_factory=dict)
    whole: Standing | None = None  # this and the rest are for storytellers
    partners: Sequence[str] = ()
    rivals: Sequence[str] = ()
    plot_notes: Sequence[PlotNote] = ()


def overseen(actor: Actor) -> list[Standing]:
    """Lists every project that this storyteller need not stand aside from."""
    actor.require(Role.STORYTELLER)
    every = progress.of(Project.objects.all(), visibility.of(actor))
    return [each for each in every if players.may_judge_all(actor, each.people)]


def proposed(actor: Actor) -> list[Standing]:
    return [each for each in overseen(actor) if each.state == "proposed"]


@transaction.atomic
def listing(actor: Actor) -> list[Seen]:
    """Lists the actor's own, and for a storyteller all that they oversee."""
    judged = overseen(actor) if actor.is_storyteller else []
    if judged:
        audit.record(actor, "read", "read the projects")
        conflicts.note_peek(actor)
    whole = {each.project.pk for each in judged}
    seen = [
        replace(_as_player(each, actor.id), label=label)
        for label, each in _known(actor.id).items()
        if each.project.pk not in whole
    ]
    seen += _as_storyteller(actor, judged)
    return sorted(seen, key=lambda each: (not each.underway, names.fold(each.label)))


def view(actor: Actor, typed: str) -> Seen:
    seen = {each.label: each for each in listing(actor)}
    return seen[_one(typed, list(seen))]


def called(actor: Actor, typed: str) -> Project | None:
    """Finds a project for a storyteller's plot notes, if the name fits just one."""
    judged = {each.label: each.project for each in overseen(actor)}
    found = matching(typed, list(judged))
    return judged[found[0]] if len(found) == 1 else None


@transaction.atomic
def propose(actor: Actor, name: str, text: str) -> Project:
    """Proposing it again changes the text, until a storyteller has started it."""
    orders.require_active(loading.holdings(actor.id, actor.now).characters[str(actor.id)])
    project = _new_or_old(actor.id, name)
    if project.needed:
        raise Refusal(f"You already have a project called {project.name}. Use another name.")
    waiting = Project.objects.filter(owner=actor.id, needed=0, closed=False).exclude(pk=project.pk)
    if waiting.count() >= MOST_PROPOSED:
        close = mention("+project/close <project>")
        raise Refusal(
            f"You have {MOST_PROPOSED} proposals waiting. {close} drops one.", code="limit"
        )
    project.closed = False
    describe(project, text)
    standing = progress.one(project.pk)
    news = f"{actor.name} proposes a project: {mention(f'+project {standing.label}')}"
    progress.tell_storytellers(standing.people, news, actor.now)
    return project


@transaction.atomic
def start(actor: Actor, typed: str, needed: int, text: str = "") -> Standing:
    """Starts a proposal, reopens a closed project, or makes one named "<character>/<name>"."""
    judged = {each.label: each for each in overseen(actor)}
    whose, slash, name = typed.partition("/")
    proposals = [
        label for label in matching(typed, list(judged)) if not judged[label].project.needed
    ]
    if len(proposals) == 1 and slash:
        project = judged[proposals[0]].project
    elif slash:
        project = _new_or_old(players.judged(actor, whose.strip(), "start a project").pk, name)
        if project.pk and project not in (each.project for each in judged.values()):
            project = _namesake(actor, project, name)
    else:
        project = judged[_one(typed, list(judged))].project
    project.needed, project.closed = needed, False
    describe(project, text or project.text)
    standing = progress.one(project.pk, visibility.of(actor))
    if not players.may_judge_all(actor, standing.people):
        raise Refusal(_RECUSED, code="recused")
    _changed(actor, standing, f"started, needing {needed}")
    how = mention(f"+project/work {project.name}=<asset>")
    news = f"Your project {project.name} is under way. To work on it: {how}"
    notices.tell(NoticeKind.AFFAIRS, project.owner_id, news, actor.now)
    return standing


@transaction.atomic
def adjust(
    actor: Actor, typed: str, needed: int | None, total: int | None, veiled: bool | None
) -> Standing:
    """Leaves whatever is None as it is."""
    project, seen = _started(actor, typed).project, visibility.of(actor)
    was_done = progress.one(project.pk).state == "done"
    project.needed = needed or project.needed
    project.veiled = project.veiled if veiled is None else veiled
    project.save()
    if total is not None:
        set_total(project, total, seen)
    after, truly = progress.one(project.pk, seen), progress.one(project.pk)
    _changed(actor, after, f"set to {after.progress(exact=True)}")
    if was_done != (truly.state == "done"):
        progress.announce(truly, actor.now)
    return after


@transaction.atomic
def reveal(actor: Actor, typed: str, name: str, *, known: bool) -> tuple[Standing, str]:
    """Lets a character know of a project, and so work against it; or takes that back."""
    standing = _started(actor, typed)
    rival = players.judged(actor, name, "change what they know")
    if rival.pk == standing.project.owner_id:
        raise Refusal(f"It is {rival.name}'s own project. Name someone else.")
    if not known:
        Rival.objects.filter(project=standing.project, character=rival).delete()
    elif Rival.objects.get_or_create(project=standing.project, character=rival)[1]:
        label = next(k for k, v in _known(rival.pk).items() if v.project == standing.project)
        how = mention(f"+project/oppose {label}=<asset>")
        news = f"You learn of a project, {label}. To work against it: {how}"
        notices.tell(NoticeKind.AFFAIRS, rival.pk, news, actor.now)
    doing = f"revealed to {rival.name}" if known else f"hidden from {rival.name}"
    _changed(actor, replace(standing, rivals=[*standing.rivals, rival.pk]), doing)
    return standing, rival.name


@transaction.atomic
def close(actor: Actor, typed: str, reason: str = "") -> Standing:
    own = [each for each in _known(actor.id).values() if each.project.owner_id == actor.id]
    options = {
        each.label: each for each in (*own, *(overseen(actor) if actor.is_storyteller else ()))
    }
    standing = options[_one(typed, list(options))]
    project = standing.project
    if standing.state in ("done", "closed"):
        raise Refusal(f"{project.name} is already {standing.state}, so nothing changed.")
    if not actor.is_storyteller and project.needed:
        orders.require_rolled(actor, "a project")
    project.closed = True
    project.save()
    _changed(actor, standing, "closed")
    why = limits.within(reason, limits.ORDER_TEXT_LENGTH, "The reason")
    news = f"The project {project.name} is closed{f': {why}' if why else '.'}"
    letters = ((pk, news) for pk in standing.team if pk != actor.id)
    notices.send(NoticeKind.AFFAIRS, letters, actor.now)
    return standing


@transaction.atomic
def work(
    actor: Actor, typed: str, which: str, text: str = "", *, against: bool, repeats: bool = False
) -> Written:
    """`which` is an order's number, or an asset. An idle asset is given its usual action."""
    outlook = orders.changing(actor)
    known = _known(actor.id)
    project = known[_one(typed, list(known))].project
    order = _order_for(outlook, which)
    order = replace(
        order,
        effort=Effort(str(project.pk), project.name, against),
        standing=repeats or order.standing,
        text=limits.within(text, limits.ORDER_TEXT_LENGTH, "The order's text") or order.text,
    )
    return orders.write(outlook, order, "Your orders are unchanged.")


@transaction.atomic
def drop(actor: Actor, number: int) -> Written:
    outlook = orders.changing(actor)
    order = plans.given(outlook.book.get(number))
    if order.effort is None:
        raise Refusal(f"Order {number} is not working on a project, so nothing changed.")
    order = replace(order, effort=None, standing=False)
    outlook.write_exactly([order])
    return Written(outlook, [order], ())


def describe(project: Project, text: str) -> None:
    """Saves it with this text, and notes whom it names so that their players stand aside."""
    project.text = limits.within(text, limits.ORDER_TEXT_LENGTH, "The project's text")
    words = f"{project.name}\n{text}"
    public = (each.target for each in loading.public_and_secret_names()[0].mentions(words))
    named = {int(target.id) for target in public if target.kind == "character"}
    project.concerns = sorted(named | ruleset().storytellers_named([words])[0])
    project.save()


def set_total(project: Project, total: int, seen: Visibility | None = None) -> bool:
    """Adds a step that brings it to this total. Returns whether it needed one."""
    last, change = cycles.latest_published(), total - progress.one(project.pk, seen).total
    if change:
        turn = last.number if last else 0
        ProjectStep.objects.create(
            character_id=project.owner_id, project=project, turn=turn, successes=change
        )
    return bool(change)


def usual_action(world: World, asset: Asset) -> str | None:
    """What an asset does for a project with nothing to aim at. Spies and squads have none."""
    able = pools.actions_of(asset, world.rules)
    unaimed = [a for a in able if not (TABLE[a].aims or TABLE[a].needs_place or TABLE[a].duty)]
    return "act" if "act" in unaimed else next(iter(unaimed), None)


def matching(typed: str, labels: Sequence[str]) -> list[str]:
    """Picks out the labels, each "<owner>/<name>", that a name with or without its owner fits."""
    whose, _, name = typed.rpartition("/")
    parts = [label.rpartition("/")[::2] for label in labels]
    owners = names.matches(whose, {owner for owner, _ in parts}) if whose else None
    theirs = [(owner, what) for owner, what in parts if owners is None or owner in owners]
    fitting = names.matches(name, {what for _, what in theirs})
    return [f"{owner}/{what}" for owner, what in theirs if what in fitting]


def _one(typed: str, labels: Sequence[str]) -> str:
    found = matching(typed, labels)
    if len(found) > 1:
        raise Refusal(f"Say which: {listed(sorted(found)[:12], 'or')}.", code="ambiguous")
    if not found:
        raise Refusal(
            f"No project called {names.quoted(typed)} is open to you for that. "
            f"{mention('+project')} lists those that you know.",
            code="not-found",
        )
    return found[0]


def _known(reader: int) -> dict[str, Standing]:
    """Keys each by what this reader calls it, which never names an NPC who is secret from them."""
    known: dict[str, Standing] = {}
    every = progress.of(progress.known_to([reader]))
    unknown = secrecy.unknown_to_player(reader) if every else set()
    for each in every:
        label = f"Someone/{each.project.name}" if each.project.owner_id in unknown else each.label
        while label in known:
            label += "+"
        known[label] = each
    return known


def _started(actor: Actor, typed: str) -> Standing:
    judged = {each.label: each for each in overseen(actor)}
    standing = judged[_one(typed, list(judged))]
    if not standing.project.needed:
        how = mention(f"+project/start {standing.label}=<successes>")
        raise Refusal(f"{standing.label} is only proposed. Start it first: {how}")
    return standing


def _new_or_old(owner: int, name: str) -> Project:
    name = limits.one_line(name, limits.NAME_LENGTH, "The project's name")
    if set(name) & set("/=:"):
        raise Refusal("A project's name cannot hold a slash, a colon or an equals sign.")
    theirs = Project.objects.filter(owner=owner)
    same = (each for each in theirs if names.fold(each.name) == names.fold(name))
    return next(same, None) or Project(owner_id=owner, name=name)


def _namesake(actor: Actor, hidden: Project, name: str) -> Project:
    """A refusal would reveal a project that the actor does not know, so it gives its name up."""
    standing = progress.one(hidden.pk)
    if not players.may_judge_all(actor, [*standing.team, *standing.rivals]):
        raise Refusal(_RECUSED, code="recused")
    taken = {names.fold(each.name) for each in Project.objects.filter(owner=hidden.owner_id)}
    was, stem = hidden.name, hidden.name[: limits.NAME_LENGTH - 5]
    hidden.name = next(new for n in count(2) if names.fold(new := f"{stem} {n}") not in taken)
    hidden.save()
    news = f"Your project {was} is now called {hidden.name}, as a new one has its name."
    notices.tell(NoticeKind.AFFAIRS, hidden.owner_id, news, actor.now)
    return _new_or_old(hidden.owner_id, name)


def _changed(actor: Actor, standing: Standing, doing: str) -> None:
    cycles.revise()
    audit.record(
        actor, "change", f"changed the project {standing.label}: {doing}", concerns=standing.people
    )


def _order_for(outlook: Outlook, which: str) -> Order:
    if (number := as_number(which)) is not None:
        return plans.given(outlook.book.get(number))
    world, me = outlook.world, outlook.me.id
    asset = phrases.own_asset(world, me, which)
    given = [order for order in outlook.live if order.asset == asset.id]
    if len(given) > 1:
        raise Refusal(f"{asset.name} has several orders. Give one's number.", code="ambiguous")
    if given:
        return given[0]
    if not (action := usual_action(world, asset)):
        add = mention(f"+influence/add {asset.name}=<action> <target>")
        raise Refusal(f"{asset.name} needs someone or somewhere to go after. First type {add}")
    return Order("", me, asset.id, action, outlook.book.free_number())


def _as_player(standing: Standing, reader: int) -> Seen:
    project, underway = standing.project, standing.state == "underway"
    seen = Seen(standing.label, project.name, "under way" if underway else "over", underway)
    seen = replace(seen, is_rival=reader in standing.rivals)
    if reader not in standing.team:
        return seen
    return replace(
        seen,
        progress=standing.progress(),
        on_team=True,
        can_close=reader == project.owner_id and standing.state in ("proposed", "underway"),
        text=project.text,
        history={} if project.veiled else standing.history,
    )


def _as_storyteller(actor: Actor, judged: Sequence[Standing]) -> list[Seen]:
    if not judged:
        return []
    named = characters.names_of({pk for each in judged for pk in each.people})
    notes = PlotNote.objects.filter(topic__startswith="project:").order_by("pk")
    readable = visibility.of(actor).readable(list(notes))
    return [
        replace(
            _as_player(each, actor.id),
            progress=each.progress(exact=True),
            can_close=each.state in ("proposed", "underway"),
            text=each.project.text,
            history=each.history,
            whole=each,
            partners=[named[pk] for pk in each.partners],
            rivals=[named[pk] for pk in each.rivals],
            plot_notes=[note for note in readable if note.topic == f"project:{each.project.pk}"],
        )
        for each in judged
    ]
