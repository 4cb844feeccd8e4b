"""The game's assets and domains, which are the plugin's own.

To change one, subclass it here under a new name and list that in INFLUENCE_TYPECLASSES.
"""

from influence.rulesets.v20.typeclasses import Ally, Backup, Contact, Domain, Retainer, Spy, Wraith

__all__ = ["Ally", "Backup", "Contact", "Domain", "Retainer", "Spy", "Wraith"]
