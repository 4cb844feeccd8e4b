"""A game's own subclasses, which record their hooks."""

from influence.rulesets.v20.typeclasses import Domain, Spy

calls = []


class RecordingSpy(Spy):
    __applabel__ = "mygame"

    def at_approved(self):
        calls.append(("approved", self.key, self.level))

    def at_disabled(self, until):
        calls.append(("disabled", self.key, until, self.record.state))

    def at_destroyed(self, until):
        raise RuntimeError("a game's own bug")


class RecordingDomain(Domain):
    __applabel__ = "mygame"

    def at_intrusion(self, passed):
        calls.append(("intrusion", self.key, passed))
