"""The likely targets and places of an action, as things in the writer's world."""

from collections import defaultdict
from collections.abc import Sequence

from influence.rulesets.v20.reading.prose import features
from influence.rulesets.v20.reading.prose.features import ROLES, Aim, Role, Text
from influence.rulesets.v20.reading.prose.model import Model
from influence.rulesets.v20.reading.prose.writers import Writer, as_typed
from influence.rulesets.v20.rules.actions import TABLE, Action
from influence.rulesets.v20.rules.world import Target
from influence.text import names

Chances = dict[Target | None, float]

_NEGLIGIBLE = 0.005
_LONGEST_PHRASE = 80
_OF_DICE = frozenset({"dice", "die", "influence", "inf", "infl", "expertise", "aoe", "aoi"})


class Aims:
    def __init__(self, model: Model, writer: Writer, text: Text, typed: str) -> None:
        self.model, self.writer, self.text, self.typed = model, writer, text, typed
        possible = (aim for aim in features.aims(text) if not self._names_nothing(aim))
        every = [(aim, model.aims.rows(aim.features)) for aim in possible]
        self.by_role = {role: [each for each in every if role in each[0].roles] for role in ROLES}

    def chances(self, role: Role, action: Action) -> Chances:
        aims, rows = zip(*self.by_role[role], strict=True)
        known = action in self.model.kinds
        weights = self.model.weigh_aims(rows, role, action) if known else [1.0] * len(aims)
        found: Chances = defaultdict(float)
        for aim, chance in _merged(aims, weights):
            meanings = self._meanings(aim, role, action)
            for target in meanings:
                found[target] += chance / len(meanings)
        return found

    def _names_nothing(self, aim: Aim) -> bool:
        """Whether a phrase is an everyday word or thing, the asset, a time, or talk of rules."""
        if aim.kind != "phrase":
            return False
        text, asset = self.text, self.writer.asset
        first = text.words[aim.first]
        is_bare = first.is_content and not first.capital and not text.groups[aim.first]
        if (is_bare and text.at(aim.first) in self.model.ordinary) or first.key == "home":
            return True
        is_of_dice = any(word.key in _OF_DICE for word in text.words[aim.first : aim.last + 1])
        if is_of_dice or text.groups[aim.last] == ("time",) or text.at(aim.last) == "action":
            return True
        if text.at(aim.first) in ("a", "an"):  # "an eye", "a warrant"
            return features.NOUNS.isdisjoint(text.groups_in(range(aim.first, aim.last + 1)))
        is_subject = aim.first == 0 or "auxiliary" in text.groups_at(aim.last + 1)
        return is_subject and text.at(aim.last) in (asset.kind, *names.fold(asset.name).split())

    def _meanings(self, aim: Aim, role: Role, action: Action) -> Sequence[Target | None]:
        """What an aim could be. Several meanings share its chance, so the player is asked."""
        if aim.name:
            targets = [*aim.name.targets, *self._listed_with(aim, action)]
            return [self._struck(target, action) for target in targets]
        if aim.kind == "nothing":
            return [None]
        if aim.kind == "home":
            return self._homes() or [None]
        words = self.text.words[aim.first : aim.last + 1]
        typed = " ".join(self.typed[words[0].start : words[-1].end].split())[:_LONGEST_PHRASE]
        known = self._shortened(aim, role)
        if TABLE[action].finds == "rumors":  # "gossip on the trams" is only where to listen
            return known or [None]
        # "The port" is surely Port Houston, but "the river" need not be River Oaks.
        if known and {"site", "title"} & set(self.text.groups[aim.last]):
            return known
        if role == "place" and TABLE[action].duty and not known:
            # Only owners and guests can guard a place, so it may be one of those, by a nickname.
            if any(word.name for word in words):  # "June's shelter"
                return [*self._places_visited()[:2], as_typed(typed)]
            return [as_typed(typed), *self._homes()[:2]]
        return [*known, as_typed(typed)]

    def _listed_with(self, aim: Aim, action: Action) -> Sequence[Target]:
        """The other name in "Gina and Bo", since an order has one target."""
        text, spec = self.text, TABLE[action]
        for step in (1, -1) if spec.aims or spec.needs_place or spec.finds == "orders" else ():
            other = aim.first + 2 * step
            if (
                text.at(aim.first + step) in ("and", "or")
                and text.groups_at(other) == text.groups_at(aim.first)
                and (name := text.words[other].name)
            ):
                return name.targets
        return ()

    def _struck(self, target: Target, action: Action) -> Target:
        """To cripple a person is to cripple their Resources."""
        if target.kind != "character" or "resources" not in TABLE[action].aims:
            return target
        label = f"{target.label}/Resources"
        return self.writer.directory.exact(label) or as_typed(label)

    def _homes(self) -> list[Target]:
        """The places that "my bar" could be: those with that word in their name, else all."""
        places = self.writer.world.places_of(self.writer.asset.owner)
        homes = [Target("place", each.id, each.name) for each in places] or self._places_visited()
        nouns = [self.text.words[n].key for n in features.own_nouns(self.text)]
        named = {each for noun in nouns for _, each in self.writer.directory.named_with(noun)}
        return [home for home in homes if home in named] or homes

    def _places_visited(self) -> list[Target]:
        places, owner = self.writer.world.places.values(), self.writer.asset.owner
        return [Target("place", each.id, each.name) for each in places if owner in each.guests]

    def _shortened(self, aim: Aim, role: Role) -> list[Target]:
        """The one known name that "the port" or "the councilman" could stand for."""
        if aim.last != aim.first + 1 or self.text.at(aim.first) != "the":
            return []
        found = {
            target
            for _, target in self.writer.directory.named_with(self.text.words[aim.last].key)
            if (target.kind == "place") == (role == "place") and target.id != self.writer.asset.id
        }
        return list(found) if len(found) == 1 else []


def _merged(aims: Sequence[Aim], weights: Sequence[float]) -> list[tuple[Aim, float]]:
    """Phrases that overlap are one thing, so the likeliest takes the chance of the others."""
    kept: list[Aim] = []
    chances: list[float] = []
    for chance, aim in sorted(zip(weights, aims, strict=True), key=lambda pair: -pair[0]):
        if chance < _NEGLIGIBLE:
            break
        same = (
            n
            for n, other in enumerate(kept)
            if aim.kind == other.kind == "phrase"
            and max(aim.first, other.first) <= min(aim.last, other.last)
        )
        if (n := next(same, None)) is None:
            kept.append(aim)
            chances.append(chance)
        else:
            chances[n] += chance
    return list(zip(kept, chances, strict=True))
