"""What V20 adds to a game."""

from influence.cycles.windows.commands import reports
from influence.host.checkup import Check
from influence.host.options import Feature
from influence.rulesets.v20 import checkup
from influence.rulesets.v20.commands import (
    assets,
    domain,
    factions,
    means,
    orders,
    overview,
    partners,
    projects,
    roll,
    rumours,
    sheets,
)
from influence.rulesets.v20.importing import IMPORTER
from influence.rulesets.v20.ruleset import V20
from influence.rulesets.v20.services import assetnotes, dossiers
from influence.rulesets.v20.web import assets as asset_pages
from influence.rulesets.v20.web import (
    dashboard,
    dossier,
    glance,
    handover,
    oversight,
    people,
    places,
    reference,
    rulings,
    sheet,
    traits,
)
from influence.rulesets.v20.web import factions as faction_pages
from influence.rulesets.v20.web import orders as order_pages
from influence.rulesets.v20.web import projects as project_pages
from influence.rulesets.v20.web import rumours as rumour_pages
from influence.web.pages import pages_in

# When the house rules choose it. Help lists switches in the order of their tables.
PARTS = (
    orders.INFLUENCE,
    reports.INFLUENCE,
    sheets.INFLUENCE,
    means.INFLUENCE,
    rumours.CYCLE,
    assets.ASSETS,
    domain.DOMAIN,
    roll.ROLL,
    factions.ORDERS,
    overview.CYCLE,
    projects.PROJECT,
    partners.INFLUENCE,
    partners.ASSETS,
    partners.CYCLE,
    Feature("project", ("+project",)),
    Feature("assets", ("+assets",)),
    Feature("domain", ("+domain",), optional=True),
    Feature("roll", ("+roll",), optional=True),
    *pages_in(project_pages),
    *assetnotes.KINDS,
    *pages_in(
        handover, asset_pages, dashboard, dossier, order_pages, oversight, reference, rulings, sheet
    ),
    *pages_in(people, places, rumour_pages),
    *pages_in(faction_pages, glance),
)

# Also in a game that has no windowed ruleset, which uses V20's sheets and world files.
SHEETS = (
    V20(),
    IMPORTER,
    sheets.SETTING,
    sheets.NPC,
    *pages_in(traits),
    factions.SECRETS,
    dossiers.Dossiers(),
    Check("Typeclasses", checkup.typeclass_settings),
)
