"""A player's projects and partners, and the storytellers' side of both."""

from functools import partial

from influence.characters import players
from influence.characters import services as characters
from influence.core.actor import Role
from influence.cycles.windows.services import cycles
from influence.rulesets.v20.project_models import Pact
from influence.rulesets.v20.rules.projects import MOST_NEEDED
from influence.rulesets.v20.screens import orders as order_screens
from influence.rulesets.v20.screens import projects as screens
from influence.rulesets.v20.services import orders, partners, projects
from influence.rulesets.v20.services.building import Builder
from influence.rulesets.v20.services.orders import Outlook
from influence.rulesets.v20.services.progress import Standing
from influence.rulesets.v20.services.projects import Seen
from influence.text.screens import Screen, Span
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import OWN, STORY, View, address, or_missing, page
from influence.web.parts import Card, Line, Lines, cards
from influence.web.visits import Visit


@page("projects/", "+project", menu=(OWN, 55, "Projects"))
def project_list(visit: Visit) -> View:
    actor = visit.actor

    def propose(name: str, text: str) -> str:
        return f"{projects.propose(actor, name, text).name} is proposed."

    def start(owner: str, name: str, needed: int, text: str) -> str:
        return f"{projects.start(actor, f'{owner}/{name}', needed, text).label} is started."

    lines = [
        Line(each.label, address("project", name=each.label), state=Span(each.progress))
        for each in projects.listing(actor)
    ]
    name, text = fields.line("Name"), fields.prose("What it is after")
    adding = []
    if actor.is_storyteller:
        needed = fields.number("Successes needed", 1, MOST_NEEDED)
        boxes = {"owner": fields.line("Whose"), "name": name, "needed": needed, "text": text}
        adding.append(
            Form(visit, "start", "Start it", start, boxes, showing=None, title="A new one")
        )
    if not actor.is_storyteller or players.also_plays(actor):
        boxes = {"name": name, "text": text}
        adding.append(
            Form(visit, "propose", "Propose", propose, boxes, showing=None, title="Propose one")
        )
    lede = "Aims that take several cycles. The successes of the orders put to one add up."
    return cards("Projects", Lines("", lines, "You know of no projects."), *adding, lede=lede)


@page("projects/one/", "+project", under="project_list")
def project(visit: Visit) -> View:
    with or_missing():
        seen = projects.view(visit.actor, visit.asked("name"))
    card = Card("", list(screens.details(seen)), [_closing(visit, seen)])
    ruling = _overseeing(visit, seen, seen.whole) if seen.whole else []
    return cards(seen.label, card, *_working(visit, seen), *ruling)


project_list.stands_for(
    dict.fromkeys(("+project", "+project/work", "+project/oppose", "+project/start"), "Projects")
)


@page("partners/", "+influence", menu=(OWN, 57, "Partners"))
def partner_list(visit: Visit) -> View:
    lines = [
        Line(screens.pact_told(p), forms=_answering(visit, p)) for p in partners.own(visit.actor)
    ]
    outlook = orders.reading(visit.actor) if cycles.open_or_none() else None
    return cards(
        "Partners",
        Lines("", lines, "You share nothing."),
        *(_taking_help(visit, outlook) if outlook else ()),
        *(_offering(visit, outlook) if outlook else ()),
        lede="Working together needs both of you to agree, and a storyteller's leave.",
    )


partner_list.stands_for(
    dict.fromkeys(("+influence/partners", "+influence/accept", "+influence/lend"), "Partners")
)


@page("desk/sharing/", "+cycle", role=Role.STORYTELLER, menu=(STORY, 35, "Sharing"))
def sharing(visit: Visit) -> View:
    def line(pact: Pact) -> Line:
        def decide(*, allowed: bool) -> str:
            done = partners.decide(visit.actor, label, pact.taker.name, allowed=allowed)
            return screens.pact_told(done)

        label = partners.label(pact)
        form = partial(Form, visit, about=f"{label}={pact.taker.name}", showing=pact.state)
        buttons = [form("disallow", "Disallow", partial(decide, allowed=False), style="danger")]
        if pact.state == Pact.State.AGREED:
            buttons.insert(0, form("allow", "Allow", partial(decide, allowed=True)))
        return Line(screens.pact_told(pact), forms=buttons)

    lines = list(map(line, partners.overseen(visit.actor)))
    return cards("Shared assets and projects", Lines("", lines, "Nothing is shared."))


sharing.stands_for({"+cycle/allow": "Sharing"})


def _others(visit: Visit, outlook: Outlook) -> list[str]:
    people = (each.label for each in outlook.directory.targets() if each.kind == "character")
    return sorted(set(people) - {visit.actor.name})


def _closing(visit: Visit, seen: Seen) -> Form | None:
    def close() -> str:
        return f"{projects.close(visit.actor, seen.label).label} is closed."

    if not seen.can_close:
        return None
    sure = "Close this project unfinished?"
    return Form(visit, "close", "Close it", close, showing=None, style="danger", confirm=sure)


def _working(visit: Visit, seen: Seen) -> list[Form]:
    def work(which: str, text: str, repeats: bool, *, against: bool) -> Screen:
        done = projects.work(visit.actor, seen.label, which, text, against=against, repeats=repeats)
        return order_screens.written(done, "Saved")

    def drop(number: int) -> Screen:
        return order_screens.written(projects.drop(visit.actor, number), "Changed")

    def share(name: str) -> str:
        return screens.pact_told(partners.share_project(visit.actor, seen.name, name))

    if not (seen.underway and (seen.on_team or seen.is_rival) and cycles.open_or_none()):
        return []
    outlook = orders.reading(visit.actor)
    said = {row.number: row.summary for row in outlook.book.live}
    form = partial(Form, visit, showing=(outlook.book.cycle.number, said))
    able = [order for order in outlook.live if not (order.is_guard or order.lent_to)]
    options = {str(order.number): said[order.number] for order in able}
    free = (
        each
        for each in Builder(outlook).free_assets()
        if projects.usual_action(outlook.world, each)
    )
    options |= {each.name: f"{each.name}, who is free" for each in free}
    offered = []
    for name, label, is_open in (
        ("work", "Work for it", seen.on_team),
        ("oppose", "Work against it", seen.is_rival),
    ):
        if is_open and options:
            boxes = {
                "which": fields.choice("Order or asset", options),
                "text": fields.prose("For the storyteller", required=False),
                "repeats": fields.tick("Repeat it until the project is over"),
            }
            offered.append(
                form(name, label, partial(work, against=name == "oppose"), boxes, title=label)
            )
    if on_it := {o.number: said[o.number] for o in able if o.effort and o.effort.name == seen.name}:
        offered.append(
            form(
                "drop",
                "Take it off",
                drop,
                {"number": fields.choice("Order", on_it)},
                title="Take an order off it",
            )
        )
    if seen.label == f"{visit.actor.name}/{seen.name}":
        box = {"name": fields.choice("With", _others(visit, outlook))}
        note = "A partner sees its text and progress, and none of your orders."
        offered.append(
            Form(visit, "share", "Offer", share, box, showing=None, title="Share it", note=note)
        )
    return offered


def _overseeing(visit: Visit, seen: Seen, whole: Standing) -> list[Form]:
    def start(needed: int) -> str:
        return f"{projects.start(visit.actor, seen.label, needed).label} is started."

    def adjust(needed: int, total: int, veiled: bool) -> str:
        changed = projects.adjust(visit.actor, seen.label, needed, total, veiled)
        return f"{changed.label}: {changed.progress(exact=True)}."

    def reveal(name: str, *, known: bool) -> str:
        rival = projects.reveal(visit.actor, seen.label, name, known=known)[1]
        return f"{rival} {'may now' if known else 'may not'} work against it."

    row = whole.project
    form = partial(Form, visit, showing=(row.needed, whole.total, row.veiled, row.text))
    needed = fields.number("Successes needed", 1, MOST_NEEDED, row.needed or None)
    if whole.state in ("proposed", "closed"):
        return [form("start", "Start it", start, {"needed": needed}, style="primary")]
    boxes = {
        "needed": needed,
        "total": fields.number("Progress", 0, MOST_NEEDED, whole.total),
        "veiled": fields.tick("Show its team words, and no numbers", initial=row.veiled),
    }
    box = {"name": fields.choice("Character", characters.in_play(visit.actor))}
    rivals = form("reveal", "Reveal it", partial(reveal, known=True), box, title="Rivals")
    if seen.rivals:
        rivals.also("hide", "Hide it again", partial(reveal, known=False))
    return [form("set", "Save", adjust, boxes, title="How it stands"), rivals]


def _answering(visit: Visit, pact: Pact) -> list[Form]:
    is_giver = pact.giver_id == visit.actor.id
    key = f"{(pact.taker if is_giver else pact.giver).name}/{pact.thing}"
    form = partial(Form, visit, about=f"{pact.giver.name} {key}", showing=pact.state)
    ending = form(
        "decline", "End it", lambda: screens.pact_told(partners.decline(visit.actor, key))
    )
    if is_giver or pact.state != Pact.State.OFFERED:
        return [ending]
    return [
        form("accept", "Accept", lambda: screens.pact_told(partners.accept(visit.actor, key))),
        ending,
    ]


def _taking_help(visit: Visit, outlook: Outlook) -> list[Form]:
    def take(name: str, number: int | None) -> Screen | str:
        done = partners.take_help(visit.actor, name, number)
        return order_screens.written(done, "Changed") if number else f"{name} has been told."

    said = {row.number: row.summary for row in outlook.book.live}
    able = {o.number: said[o.number] for o in outlook.live if not (o.is_guard or o.lent_to)}
    return [
        Form(
            visit,
            "help",
            "Answer",
            partial(take, helper.label),
            {"number": fields.choice("Take it on", able, blank="No order: decline it")},
            about=helper.label,
            showing=(outlook.book.cycle.number, able),
            title=f"{helper.label} offers to help an order of yours",
        )
        for helper in partners.offers(visit.actor)
    ]


def _offering(visit: Visit, outlook: Outlook) -> list[Form]:
    def lend(asset: str, name: str, text: str) -> Screen:
        return order_screens.written(partners.lend(visit.actor, asset, name, text), "Lent")

    def share(asset: str, name: str) -> str:
        return screens.pact_told(partners.share_asset(visit.actor, asset, name))

    others, offered = _others(visit, outlook), []
    if free := [each.name for each in Builder(outlook).free_assets()]:
        boxes = {
            "asset": fields.choice("Asset", free),
            "name": fields.choice("To", others),
            "text": fields.prose("How it helps, for the storyteller", required=False),
        }
        cycle = outlook.book.cycle.number
        offered.append(
            Form(visit, "lend", "Lend", lend, boxes, showing=cycle, title="Lend an action")
        )
    held = outlook.world.assets.values()
    if own := [each.name for each in held if each.exists and not (each.hired or each.lender)]:
        boxes = {"asset": fields.choice("Asset", own), "name": fields.choice("With", others)}
        offered.append(
            Form(visit, "share", "Offer", share, boxes, showing=None, title="Share an asset")
        )
    return offered
