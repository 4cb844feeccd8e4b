"""Django looks for an app's tables here; each feature defines its own."""

import influence.audit.models
import influence.bot.models
import influence.characters.models
import influence.characters.zones
import influence.cycles.ledger.models
import influence.cycles.windows.models
import influence.health.models
import influence.notes.models
import influence.notices.models
import influence.outside.models
import influence.requests.models
import influence.rolls.models
import influence.rulesets.v20.models
import influence.rulesets.v20.project_models
import influence.rulesets.v20.typeclasses
import influence.web.models  # noqa: F401
