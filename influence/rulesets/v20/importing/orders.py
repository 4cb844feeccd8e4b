"""The open window's orders, with their rulings and answers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from influence.cycles.windows import models as core
from influence.cycles.windows.ruleset import Plan, ruleset
from influence.cycles.windows.services import orders as books
from influence.requests.services import filing as requests
from influence.rulesets.v20.importing.work import Job, Survey
from influence.rulesets.v20.rules import checks, clues, rulings
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.wording import true_name
from influence.rulesets.v20.rules.world import Choice, Order, Target, World
from influence.rulesets.v20.rules.worldfile.contents import Filed
from influence.rulesets.v20.rules.worldfile.orders import UNREAD
from influence.rulesets.v20.services import loading, plans
from influence.text.words import counted
from influence.worldfile.survey import Entry, filled


def store(job: Job) -> None:
    cycle = job.cycle
    if cycle is None or not (books_by_owner := _new_books(job, cycle)):
        return
    filed = [each for book in books_by_owner.values() for each in book]
    readers = [job.person(name) for name in books_by_owner]
    also = [pk for (kind, _), pk in job.ids.items() if kind == "asset"]
    world = loading.city(cycle.deadline, cycle, also=also, readers=readers)
    ruled = [_in_game(job, each.ruled) for each in filed]
    for order, found in checks.legal_and_faulty(world, ruled, frozenset(o.id for o in ruled))[
        1
    ].items():
        job.faults.note(f"orders/{order}", found)
    job.faults.stop_if_any()

    everything = Directory.of_everything(world)
    planned = [_planned(job, cycle, world, everything, each) for each in filed]
    core.Order.objects.bulk_create(row for row, _ in planned)
    books.file_topics(planned)
    for each, (row, _) in zip(filed, planned, strict=True):
        with job.faults.at(f"orders/{each.order.id}"):
            named = [job.named(name).pk for name in each.entry.concerns]
            books.add_mentions(row.pk, cycle.number, row.character_id, named)
    submit(job, cycle, [n for n in books_by_owner if job.file.document.characters[n].submitted])
    for name, book in books_by_owner.items():
        if remarks := job.file.document.characters[name].remarks:
            theirs = core.Submission.objects.filter(cycle=cycle, character_id=job.person(name))
            theirs.update(remarks=remarks)
        job.changed(name, [counted(len(book), "order")])


def describe(survey: Survey) -> None:
    if (cycle := survey.cycle) is None:
        return
    rows = list(core.Order.objects.filter(cycle=cycle).order_by("character__key", "number"))
    live = [row for row in rows if not row.lapsed]
    faults = ruleset().faults(cycle, live) if live else {}
    sent = set(books.submitted(cycle).values_list("character_id", flat=True))
    remarks = dict(core.Submission.objects.filter(cycle=cycle).values_list("character", "remarks"))
    named = _mentions(cycle)
    listed: dict[str, list[Entry]] = defaultdict(list)
    for row in rows:
        name = survey.name(row.character_id)
        if why := row.why_lapsed or faults.get(row.pk) or _lost_aim(survey.world, row):
            survey.left_out.append(f"{name}'s order {row.number}, which cannot stand: {why}")
            continue
        entry = _entry(survey, row, position=len(listed[name]) + 1)
        listed[name].append(entry | filled(concerns=sorted(map(survey.name, named[row.pk]))))
        if row.answer and "answer" not in entry:
            survey.left_out.append(f"The answer to {name}'s order {row.number}, since rewritten")
        if row.character_id not in sent:
            survey.entry(row.character_id)["submitted"] = False
        elif remarks.get(row.character_id):
            survey.entry(row.character_id)["remarks"] = remarks[row.character_id]
    survey.document["orders"] = dict(listed)


def asset_name(world: World, owner: str, key: str) -> str:
    """What the file calls an asset that this character gives orders to, if it has that asset."""
    if (asset := world.assets.get(key)) is None:
        return ""
    return asset.name if asset.owner == owner else world.full_name(asset)


def _mentions(cycle: core.Cycle) -> Mapping[int, set[str]]:
    """By order, the characters whom its text, rulings or answer name. Their players stand aside."""
    found = defaultdict(set)
    topics = core.Topic.objects.filter(cycle_id=cycle.number, tie=core.Topic.Tie.MENTIONS)
    for order, key in topics.filter(current=True).values_list("order_id", "key"):
        kind, _, pk = key.partition(":")
        if kind == "character":
            found[order].add(pk)
    return found


def _new_books(job: Job, cycle: core.Cycle) -> Mapping[str, Sequence[Filed]]:
    """Returns the orders to add, by owner. An import never replaces a character's orders."""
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
    return replace(order, id="", receipt="", target=target, at=at, choices=())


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
        choices=tuple(replace(c, target=aim(c.target), at=aim(c.at)) for c in order.choices),
        facts=tuple(map(fact, order.facts)),
        effort=order.effort
        and replace(order.effort, project=job.own("project", order.effort.project)),
        lent_to=aim(order.lent_to),
        helpers=tuple(filter(None, map(aim, order.helpers))),
    )


def _planned(
    job: Job, cycle: core.Cycle, world: World, everything: Directory, filed: Filed
) -> tuple[core.Order, Plan]:
    given, ruled = _in_game(job, filed.order), _in_game(job, filed.ruled)
    plan = plans.plan(world, everything, given)
    row = books.new_order(cycle, int(given.owner), filed.order.owner, given.number, plan)
    # Some orders are legal only by a ruling. The file's author counts as having made it.
    if given != ruled or any(checks.order_faults(world, given, ())):
        plan = plans.plan(world, everything, ruled, before=given)
        row.ruled = plan.content
        books.follow(row, plan)
    if answer := filed.entry.answer:
        row.answer, row.answered_by, row.answer_basis = answer, filed.entry.answered_by, row.basis
    return row, plan


def submit(job: Job, cycle: core.Cycle, names: Sequence[str]) -> None:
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
    return next((f"{a.label} has been deleted." for a in aims if a and _is_gone(world, a)), "")


def _is_gone(world: World, aim: Target) -> bool:
    return aim.kind in ("place", "organisation") and not world.still_exists(aim)


def _entry(survey: Survey, row: core.Order, position: int) -> Entry:
    world, given, ruled = survey.world, plans.given(row), plans.ruled(row)
    for aim in (*given.aims, ruled.target):
        if person := world.person_behind(aim):
            survey.name(person)
    return filled(
        number=row.number != position and row.number,
        asset=asset_name(world, given.owner, given.asset),
        action=given.action or UNREAD,
        **_aim("target", given.target, world),
        **_aim("at", given.at, world),
        influence=given.influence,
        expertise=given.expertise,
        lethal=given.lethal,
        standing=given.standing,
        text=given.text,
        readings=[_reading(each, world) for each in given.choices],
        **_together(survey, given),
        ruling=_ruling(world, given, ruled),
        **(survey.columns(row, "answer", "answered_by") if row.answer_basis == row.basis else {}),
    )


def _reading(choice: Choice, world: World) -> Entry:
    aims = _aim("target", choice.target, world) | _aim("at", choice.at, world)
    return filled(action=choice.action, **aims, lethal=choice.lethal, standing=choice.standing)


def _together(survey: Survey, order: Order) -> Entry:
    entry: Entry = {
        "helps": order.lent_to and survey.name(order.lent_to.id),
        "helped_by": [survey.name(each.id) for each in order.helpers],
    }
    if effort := order.effort:
        project = survey.world.projects[effort.project]
        key = "against" if effort.against else "toward"
        entry[key] = f"{survey.name(project.team[0])}/{project.name}"
    return entry


def _aim(key: str, target: Target | None, world: World) -> Entry:
    if target and (target.kind == "unplaced" or _is_gone(world, target)):
        return {f"{key}_as_typed": target.label}
    return {key: target and true_name(target, world)}


def _ruling(world: World, given: Order, ruled: Order) -> str:
    """Writes the order's rulings as they would be typed after +cycle/rule."""
    said = rulings.changes(world, given, replace(ruled, facts=given.facts))
    if ruled.facts and ruled.target:
        names = {c.key: c.name for c in clues.about(world, world.characters[ruled.target.id])}
        if chosen := [names[key] for key in ruled.facts if key in names]:
            said.append(f"facts {', '.join(chosen)}")
    return "; ".join(said)
