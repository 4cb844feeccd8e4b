"""Django looks for an app's tables here; each feature defines its own."""

import influence.audit.models
import influence.characters.models
import influence.notes.models
import influence.requests.models  # noqa: F401
