"""All that a ruleset with instant orders, clocks, timers and questions needs. Pure.

Its code reads and writes only through a Turn, which stores nothing itself: it gathers what
would change, and the ledger commits that whole or not at all.
"""

from influence.cycles.results import Row
from influence.cycles.seam.records import Person, Record
from influence.cycles.seam.ruleset import Conflict, Ruleset, SceneRoll
from influence.cycles.seam.turn import Turn

__all__ = ["Conflict", "Person", "Record", "Row", "Ruleset", "SceneRoll", "Turn"]
