"""The open window's orders, with their rulings and answers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from influence.cycles import models as core
from influence.cycles.ruleset import Plan, ruleset
from influence.cycles.services import orders as books
from influence.requests import services as requests
from influence.rulesets.v20.importing.job import Job
from influence.rulesets.v20.importing.survey import Entry, Survey, filled
from influence.rulesets.v20.rules import checks, clues, rulings
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.wording import true_name
from influence.rulesets.v20.rules.world import Order, Target, World
from influence.rulesets.v20.rules.worldfile.contents import Filed
from influence.rulesets.v20.rules.worldfile.orders import UNREAD
from influence.rulesets.v20.services import loading, plans
from influence.text.words import counted


def store(job: Job) -> None:
    cycle = job.cycle
    if cycle is None or not (books_by_owner := _new_books(job, cycle)):
        return
    filed = [each for book in books_by_owner.values() for each in book]
    readers = [job.person(name) for name in books_by_owner]
    also = [pk for (kind, _), pk in job.ids.items() if kind == "asset"]
    world = loading.city(cycle.deadline, cycle, also=also, readers=readers)
    ruled = [_in_game(job, each.ruled) for each in filed]
    for order, found in checks.sift(world, ruled, frozenset(o.id for o in ruled))[1].items():
        job.faults.note(f"orders/{order}", found)
    job.faults.stop_if_any()

    everything = Directory.of_everything(world)
    planned = [_planned(job, cycle, world, everything, each) for each in filed]
    core.Order.objects.bulk_create(row for row, _ in planned)
    books.file_topics(planned)
    _submit(job, cycle, [n for n in books_by_owner if job.file.document.characters[n].submitted])
    for name, book in books_by_owner.items():
        job.changed(name, [counted(len(book), "order")])


def describe(survey: Survey) -> None:
    if (cycle := survey.cycle) is None:
        return
    rows = list(core.Order.objects.filter(cycle=cycle).order_by("character__key", "number"))
    live = [row for row in rows if not row.lapsed]
    faults = ruleset().faults(cycle, live) if live else {}
    sent = set(books.submitted(cycle).values_list("character_id", flat=True))
    listed: dict[str, list[Entry]] = defaultdict(list)
    for row in rows:
        name = survey.name(row.character_id)
        if why := row.lapsed or faults.get(row.pk) or _lost_aim(survey.world, row):
            survey.left_out.append(f"{name}'s order {row.number}, which cannot stand: {why}")
            continue
        listed[name].append(_entry(survey, row, position=len(listed[name]) + 1))
        if row.character_id not in sent:
            survey.entry(row.character_id)["submitted"] = False
    survey.document["orders"] = dict(listed)


def _new_books(job: Job, cycle: core.Cycle) -> Mapping[str, Sequence[Filed]]:
    """By owner. Orders that a character already has are never replaced."""
    wanted, present = defaultdict(list), defaultdict(list)
    for each in job.file.filed:
        wanted[each.order.owner].append(each)
    for row in core.Order.objects.filter(cycle=cycle):
        present[row.character_id].append(_gist(plans.given(row)))
    for name, book in list(wanted.items()):
        if theirs := present[job.person(name)]:
            del wanted[name]
            if any(_gist(_in_game(job, each.order)) not in theirs for each in book):
                fault = (
                    f"{name} already has other orders in {cycle}, which an import never replaces. "
                    "Take these out of the file."
                )
                job.faults.note(f"orders/{name}", [fault])
    return wanted


def _gist(order: Order) -> Order:
    target, at = (aim and replace(aim, label="") for aim in (order.target, order.at))
    return replace(order, id="", receipt="", target=target, at=at)


def _in_game(job: Job, order: Order) -> Order:
    def aim(target: Target | None) -> Target | None:
        return target and replace(target, id=job.own(target.kind, target.id))

    def fact(key: str) -> str:
        kind, subject, owner = key.split(":")
        return f"{kind}:{job.own(kind, subject)}:{job.own('character', owner)}"

    return replace(
        order,
        owner=job.own("character", order.owner),
        asset=job.own("asset", order.asset),
        target=aim(order.target),
        at=aim(order.at),
        facts=tuple(map(fact, order.facts)),
    )


def _planned(
    job: Job, cycle: core.Cycle, world: World, everything: Directory, filed: Filed
) -> tuple[core.Order, Plan]:
    given, ruled = _in_game(job, filed.order), _in_game(job, filed.ruled)
    plan = plans.plan(world, everything, given)
    row = books.new_order(cycle, int(given.owner), filed.order.owner, given.number, plan)
    # The file's author is a storyteller, whose say some orders need.
    if given != ruled or any(checks.order_faults(world, given, ())):
        plan = plans.plan(world, everything, ruled, before=given)
        row.ruled = plan.content
        books.follow(row, plan)
    if answer := filed.entry.answer:
        row.answer, row.answered_by, row.answer_basis = answer, "Storyteller", row.basis
    return row, plan


def _submit(job: Job, cycle: core.Cycle, names: Sequence[str]) -> None:
    """A submission that outlived its orders keeps its request."""
    earlier = core.Submission.objects.filter(cycle=cycle)
    filed_before = set(earlier.values_list("character_id", flat=True))
    earlier.filter(character_id__in=map(job.person, names)).update(active=True)
    entries = [
        (job.person(name), name, books.request_title(name), books.request_text(cycle))
        for name in names
        if job.person(name) not in filed_before
    ]
    core.Submission.objects.bulk_create(
        core.Submission(cycle=cycle, character_id=request.owner_id, request=request)
        for request in requests.file_many(books.REQUEST_KIND, entries, books.BUCKET, job.now)
    )


def _lost_aim(world: World, row: core.Order) -> str:
    aims = (
        aim for order in (plans.given(row), plans.ruled(row)) for aim in (order.target, order.at)
    )
    gone = (
        a for a in aims if a and a.kind in ("place", "organisation") and not world.still_exists(a)
    )
    return next((f"{aim.label} has been deleted." for aim in gone), "")


def _entry(survey: Survey, row: core.Order, position: int) -> Entry:
    world, given, ruled = survey.world, plans.given(row), plans.ruled(row)
    for aim in (given.target, ruled.target):
        if person := world.person_behind(aim):
            survey.name(person)
    return filled(
        number=row.number != position and row.number,
        asset=world.assets[given.asset].name,
        action=given.action or UNREAD,
        **_aim("target", given.target, world),
        **_aim("at", given.at, world),
        influence=given.influence,
        expertise=given.expertise,
        lethal=given.lethal,
        standing=given.standing,
        text=given.text,
        ruling=_ruling(world, given, ruled),
        answer=row.answer_basis == row.basis and row.answer,
    )


def _aim(key: str, target: Target | None, world: World) -> Entry:
    if target and target.kind == "unplaced":
        return {f"{key}_as_typed": target.label}
    return {key: target and true_name(target, world)}


def _ruling(world: World, given: Order, ruled: Order) -> str:
    """As it would be typed after +cycle/rule."""
    said = rulings.changes(world, given, replace(ruled, facts=given.facts))
    if ruled.facts and ruled.target:
        names = {c.key: c.name for c in clues.about(world, world.characters[ruled.target.id])}
        if chosen := [names[key] for key in ruled.facts if key in names]:
            said.append(f"facts {', '.join(chosen)}")
    return "; ".join(said)
