"""Assets, the form that writes one's note, and the sheet behind them."""

from django.http import Http404

from influence import config
from influence.notes import screens as note_screens
from influence.notes import services as notes
from influence.rulesets.v20.rules import holdings
from influence.rulesets.v20.rules.assetnotes import CATEGORIES
from influence.rulesets.v20.rules.tables import KINDS, TOP_LEVEL, Kind
from influence.rulesets.v20.screens import assets as screens
from influence.rulesets.v20.screens import sheets as sheet_screens
from influence.rulesets.v20.services import assets as service
from influence.rulesets.v20.services import sheets
from influence.text.screens import Screen, Table
from influence.text.words import listed
from influence.web import assetforms
from influence.web.pages import Go, View, address, or_missing, page
from influence.web.visits import Visit


@page("assets/", "+assets", needs=config.has_windows)
def assets(visit: Visit) -> View:
    if name := visit.asked("name"):
        return _one(visit, name)
    shown = service.look(visit.actor, "")
    world, owner = shown.world, shown.owner
    blocks = screens.listing(shown).blocks
    table = next((block for block in blocks if isinstance(block, Table)), None)
    slots = {kind: holdings.open_levels(world, owner, kind) for kind in KINDS}
    context = {
        "means": blocks[:1],
        "rows": table.rows if table else (),
        "unmended": [title for title, sent_back in shown.drafts if sent_back],
        "slots": [(k, CATEGORIES[k], listed(map(str, slots[k]), "or")) for k in KINDS],
    }
    return View("assets.html", "Your assets", context)


@page("assets/new/<str:kind>/", "+note", needs=config.has_windows, under="assets")
def new_asset(visit: Visit, kind: str) -> View:
    shown = service.look(visit.actor, "")
    context = assetforms.fields(visit, shown.world, shown.owner, _kind(kind))
    return View("asset_form.html", f"A new {kind}" if kind != "backup" else "New backup", context)


@new_asset.action("update")
def redraw(visit: Visit, kind: str) -> None:
    """The list of expertise follows the area. Nothing is stored."""


@new_asset.action("save")
def save(visit: Visit, kind: str) -> Go:
    where = f"me/{CATEGORIES[_kind(kind)]}/{visit.title()}"
    change = notes.add(visit.actor, where, assetforms.note(visit))
    return Go(address("note", change.note.number), note_screens.changed(visit.actor, change))


@page("sheet/", "+influence", needs=config.has_windows)
def sheet(visit: Visit) -> View:
    shown = sheets.sheet(visit.actor, "")
    me, rules = shown.character, shown.world.rules
    context = {
        "screen": sheet_screens.sheet(shown),
        "character": me,
        "other_areas": [area for area in rules.areas if area not in me.areas],
        "all_areas": {"": "None", **{area: area for area in rules.areas}},
        "area_to_choose": len(me.areas) < me.trait("Influence"),
        "dice": range(1, me.trait("Influence") + 1),
        "can_hire": bool(holdings.hire_options(me, rules)),
        "hires": [asset for asset in shown.world.assets_of(me.id) if asset.hired],
        "kinds": ("contact", "ally", "spy", "backup"),
        "levels": range(1, TOP_LEVEL + 1),
    }
    return View("sheet.html", "Your sheet", context)


@sheet.action("areas", "stance", "renew", "dismiss")
def choose(visit: Visit) -> Screen:
    return visit.run(f"+influence/{visit.text('do')}", visit.required("choice", "the choice"))


@sheet.action("broker")
def broker(visit: Visit) -> Screen:
    return visit.run("+influence/broker", f"{visit.text('dice')} {visit.text('area')}")


@sheet.action("hire")
def hire(visit: Visit) -> Screen:
    what = (
        f"{visit.text('kind')} {visit.text('level')}",
        visit.text("area"),
        visit.text("expertise"),
    )
    return visit.run("+influence/hire", f"{visit.title()}={', '.join(filter(None, what))}")


def _one(visit: Visit, name: str) -> View:
    with or_missing():
        shown = service.look(visit.actor, f"me/{name}")
    assert shown.chosen is not None
    context = {"screen": screens.detail(shown, shown.chosen), "asset": shown.chosen}
    return View("asset.html", shown.chosen.name, context)


def _kind(asked: str) -> Kind:
    for kind in KINDS:
        if kind == asked:
            return kind
    raise Http404
