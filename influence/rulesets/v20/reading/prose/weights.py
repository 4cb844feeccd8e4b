"""The weights in force: a game's own, or else those that are shipped."""

import logging
import os
import zipfile
from functools import cache
from pathlib import Path

from influence.rulesets.v20.reading.prose import examples
from influence.rulesets.v20.reading.prose.model import Model

SHIPPED = Path(__file__).with_name("weights.zip")
VARIABLE = "INFLUENCE_READER_WEIGHTS"

_log = logging.getLogger(__name__)


@cache
def in_force() -> Model:
    """A game's faulty or outdated weights are passed over, so that forms are still read."""
    if path := os.environ.get(VARIABLE):
        try:
            own = Model.load(Path(path))
            if own.fingerprint == examples.fingerprint():
                return own
            fault = "were trained by another release"
        except (OSError, KeyError, ValueError, zipfile.BadZipFile) as error:
            fault = f"cannot be read ({error})"
        _log.warning(
            "The weights in %s %s, so the shipped ones are used. Run: influence-reader train",
            *(path, fault),
        )
    return Model.load(SHIPPED)
