"""A player's sheet, and the choices on it: areas, stance, brokering and hires."""

from functools import partial

from influence.cycles.windows.services import cycles
from influence.rulesets.v20.rules import hiring, holdings
from influence.rulesets.v20.rules.settings import Rules
from influence.rulesets.v20.rules.world import Asset, Character
from influence.rulesets.v20.screens import orders as order_screens
from influence.rulesets.v20.screens import sheets as screens
from influence.rulesets.v20.services import hires, orders, sheets, spending
from influence.text.arguments import items
from influence.text.screens import Screen, Span, reply
from influence.text.words import counted, listed
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import OWN, View, page
from influence.web.parts import Card, Line, Lines, Part, barred, cards
from influence.web.visits import Visit

_ATTACKED = "If you are attacked"
_STANCES = {"evade": "Slip away", "fight": "Stand and fight"}
_FOR_HIRE = {kind: kind.title() for kind in ("contact", "ally", "spy", "backup")}


@page("sheet/", "+influence", menu=(OWN, 70, "Sheet"), rolling=("broker",))
def sheet(visit: Visit) -> View:
    shown = sheets.sheet(visit.actor, "")
    me, rules, cycle = shown.character, shown.world.rules, cycles.open_or_none()
    others = [area for area in rules.areas if area not in me.areas]
    parts: list[Part] = [Card("", screens.sheet(shown).blocks)]
    if len(me.areas) < me.trait("Influence"):
        parts.append(_choosing_an_area(visit, me, others))
    closed = barred(_ATTACKED, partial(orders.require_rolled, visit.actor, "your stance"))
    parts.append(closed or _taking_a_stance(visit, me))
    if cycle:
        can_broker = me.trait("Influence") and me.trait("Power Brokering")
        if can_broker and not spending.has_brokered(visit.actor, cycle):
            parts.append(_brokering(visit, me, others, cycle.number))
        hired = [each for each in shown.world.assets_of(me.id) if each.hired and each.exists]
        parts.append(_hired(visit, hired, cycle.number) if hired else None)
        if holdings.hire_options(me, rules):
            parts.append(_hiring(visit, me, rules, cycle.number))
    return cards("Your sheet", *parts)


sheet.stands_for(
    {
        "+influence/sheet": "Sheet",
        "+influence/areas": "Areas",
        "+influence/broker": "Power Brokering",
        "+influence/hire": "Hires",
        "+influence/renew": "Keep on",
    }
)


def _choosing_an_area(visit: Visit, me: Character, others: list[str]) -> Form:
    def choose(area: str) -> str:
        return f"Your areas are now {listed(sheets.choose_areas(visit.actor, '', area)[1])}."

    return Form(
        visit,
        "areas",
        "Choose it",
        choose,
        {"area": fields.choice("Area of Influence", others)},
        showing=me.areas,
        title="An area to choose",
        confirm="Only a storyteller can change this later. Choose it?",
    )


def _taking_a_stance(visit: Visit, me: Character) -> Form:
    def take(stance: str) -> str:
        return f"If you are attacked, you will {sheets.stance(visit.actor, stance)}."

    stance = {"stance": fields.choice("Your stance", _STANCES, me.stance)}
    return Form(visit, "stance", "Set it", take, stance, showing=None, title=_ATTACKED)


def _brokering(visit: Visit, me: Character, areas: list[str], cycle: int) -> Form:
    def broker(dice: int, area: str) -> Screen:
        return reply(*order_screens.brokered(spending.broker(visit.actor, dice, area)))

    wanted = {
        "dice": fields.choice("Dice", range(1, me.trait("Influence") + 1)),
        "area": fields.choice("To the area", areas),
    }
    return Form(
        visit,
        "broker",
        "Roll, once a cycle",
        broker,
        wanted,
        showing=cycle,
        title="Power Brokering",
        confirm="This rolls at once, and you have one try a cycle. Roll?",
    )


def _hired(visit: Visit, hired: list[Asset], cycle: int) -> Lines:
    def renew(name: str) -> str:
        return f"{hires.renew(visit.actor, name)[1].name} is kept on for as long as you can pay."

    def dismiss(name: str) -> str:
        dropped = hires.dismiss(visit.actor, name)[1]
        return f"{name} is dismissed." + f" {counted(dropped, 'order')} went too." * bool(dropped)

    lines, kept = [], hires.renewing(visit.actor)
    for each in hired:
        form = partial(Form, visit, about=each.name, showing=(cycle, hires.told(each)))
        sure = f"Dismiss {each.name}, and remove their orders?"
        forms = [form("dismiss", "Dismiss", partial(dismiss, each.name), confirm=sure)]
        if each.id not in kept:
            forms.insert(0, form("renew", "Keep on", partial(renew, each.name)))
        state = Span("Kept on", "good") if each.id in kept else None
        lines.append(Line(each.name, "", f"{each.kind.title()} {each.level}", state, forms))
    return Lines("Hires", lines)


def _hiring(visit: Visit, me: Character, rules: Rules, cycle: int) -> Form:
    def hire(name: str, kind: str, level: int, area: str | None, expertise: str) -> str:
        what = hiring.Wanted(kind, level, area or "", items(expertise))
        return f"Hired: {hires.told(hires.hire(visit.actor, name, what)[1])}."

    levels = sorted({level for way in holdings.hire_options(me, rules) for level in way})
    expertise = sorted({each for names in rules.areas.values() for each in names})
    wanted = {
        "name": fields.line("Name"),
        "kind": fields.choice("Kind", _FOR_HIRE),
        "level": fields.choice("Level", range(1, levels[-1] + 1)),
        "area": fields.choice("Area", list(rules.areas), blank="None", hint="of a contact or ally"),
        "expertise": fields.line("Expertise", required=False, among=expertise),
    }
    return Form(
        visit,
        "hire",
        "Hire for this cycle",
        hire,
        wanted,
        showing=cycle,
        title="Hire someone",
        note=holdings.hire_options_told(me, rules),
    )
