"""Assets, the form that writes one's note, and the sheet behind them."""

from django.http import Http404

from influence.notes import screens as note_screens
from influence.notes.services import writing as notes
from influence.rulesets.v20.reading.assetnotes import CATEGORIES
from influence.rulesets.v20.rules import holdings
from influence.rulesets.v20.rules.tables import KINDS, Kind
from influence.rulesets.v20.screens import assets as screens
from influence.rulesets.v20.services import assets as service
from influence.rulesets.v20.web import assetforms
from influence.text.names import fold
from influence.text.screens import Table
from influence.text.words import listed
from influence.web import fields
from influence.web.forms import Form
from influence.web.pages import OWN, Go, View, address, or_missing, page
from influence.web.visits import Visit


@page("assets/", "+assets", menu=(OWN, 50, "Assets"))
def assets(visit: Visit) -> View:
    if name := visit.asked("name"):
        return _one(visit, name)
    shown = service.look(visit.actor, "")
    world, owner = shown.world, shown.owner
    blocks = screens.listing(shown).blocks
    table = next((block for block in blocks if isinstance(block, Table)), None)
    listed_here = {fold(asset.name) for asset in world.assets_of(owner.id) if asset.state != "gone"}
    slots = {kind: holdings.open_levels(world, owner, kind) for kind in KINDS}
    context = {
        "means": blocks[:1],
        "rows": table.rows if table else (),
        "unmended": [
            title for title, back in shown.drafts if back or fold(title) not in listed_here
        ],
        "slots": [(k, CATEGORIES[k], listed(map(str, slots[k]), "or")) for k in KINDS],
    }
    return View("assets.html", "Your assets", context)


@page("assets/new/<str:kind>/", "+note", under="assets")
def new_asset(visit: Visit, kind: str) -> View:
    def save(title: str, **sent: object) -> Go:
        where = f"me/{CATEGORIES[_kind(kind)]}/{title}"
        change = notes.add(visit.actor, where, assetforms.note(visit))
        return Go(address("note", change.note.number), note_screens.changed(visit.actor, change))

    shown = service.look(visit.actor, "")
    context = assetforms.fields(visit, shown.world, shown.owner, _kind(kind))
    words = {
        "title": fields.line("Name"),
        "role": fields.line("Role", required=False, hint="what they do in the city"),
        "text": fields.prose("Who they are, and your hold on them", required=False, rows=5),
    }
    form = Form(visit, "save", "Send for approval", save, words, showing=None, style="primary")
    title = f"A new {kind}" if kind != "backup" else "New backup"
    return View("asset_form.html", title, {**context, "form": form, "sent": visit.data})


assets.stands_for({"+assets/*": "Assets"})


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
