"""Django looks for an app's tables here; each feature defines its own."""

import influence.audit.models
import influence.bot.models
import influence.characters.models
import influence.cycles.ledger.models
import influence.cycles.models
import influence.notes.models
import influence.requests.models
import influence.rulesets.v20.models
import influence.rulesets.v20.typeclasses
import influence.web.models  # noqa: F401
