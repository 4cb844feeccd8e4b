"""Reads the words of one action into whole readings, and says whether to ask the player."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from influence.errors import Refusal
from influence.rulesets.v20.reading.prose import features, naming, outright, weights
from influence.rulesets.v20.reading.prose.aims import Aims, Chances
from influence.rulesets.v20.reading.prose.features import Role, Text
from influence.rulesets.v20.reading.prose.meaning import CHAT, UNREAD, Choice, Labels, Meaning
from influence.rulesets.v20.reading.prose.model import Model
from influence.rulesets.v20.reading.prose.writers import Writer
from influence.rulesets.v20.rules import aiming, checks, pools, spelling
from influence.rulesets.v20.rules.actions import TABLE, Action
from influence.rulesets.v20.rules.directory import Directory
from influence.rulesets.v20.rules.world import Asset, Order, Target, World
from influence.text import fields

# These chances were chosen on writers whom the model had not seen: see docs/reading.md.
SURE = 0.85  # of the best reading, to take it with no question
_SURE_OF_A_STRIKE = 0.9
_AGREES = 0.6  # of a strike that is named, to believe the name
_BEYOND = 0.95  # of the actions that the asset cannot take, to say so
_MAY_BE_BEYOND = 0.5  # of the same, to ask
_MAY_BE_DROPPED = 0.06  # of a reading with a name that the best one lacks, to ask
# These need no aim, and a storyteller reads their words, so a stray phrase is worth no question.
_SELF_EXPLAINING = ("gather", "act")
_CLEARLY_AHEAD = 0.65
_MAY_MEAN_TO_KILL = 0.35
_WORTH_OFFERING = 0.01
_MOST_VAGUE = 9  # the odds against every reading, if the words hold a name
_ILLEGAL = 0.3  # what is left of a reading's chance if it breaks a rule

_MOST_CHOICES = 3
_MOST_WORDS = 400
_NO_LABELS = Labels()
_ADDED_DICE = re.compile(r" \+[0-9]$")
_AFTER_A_NAME = re.compile(r" ?[(,]| - | at ")


def read_prose(
    world: World,
    directory: Directory,
    asset: Asset,
    text: str,
    labels: Labels = _NO_LABELS,
    model: Model | None = None,
) -> Meaning:
    """Raises Refusal only for a label that is ambiguous or contradicts another."""
    writer = Writer(world, directory, asset)
    return _Reading(model or weights.in_force(), writer, text, labels).meaning()


def kinds_of(writer: Writer, text: str) -> dict[str, float]:
    """The chance of each action, and those of "unclear" and "chat", whatever the asset can do."""
    model = weights.in_force()
    masked = Text(naming.masked_words(text, writer, model.ordinary)[:_MOST_WORDS])
    return model.weigh_actions(features.of_action(masked))[0]


class _Reading:
    def __init__(self, model: Model, writer: Writer, typed: str, labels: Labels) -> None:
        self.model, self.writer, self.labels = model, writer, labels
        self.able = pools.actions_of(writer.asset, writer.world.rules)
        self.blank = Order("", writer.asset.owner, writer.asset.id, None)
        typed = _ADDED_DICE.sub("", typed)
        self.verb = _verb(labels.action or "")
        self.labelled = self.verb in TABLE
        if self.verb and not self.labelled and self.verb != UNREAD:
            typed = f"{self.verb}: {typed}"
        # The model tells actions apart by what they are aimed at, so it sees the labels too.
        aimed_at = [fields.bare(label or "") for label in (labels.target, labels.place)]
        self.typed = " ".join(
            filter(None, [typed, *(each for each in aimed_at if each not in typed)])
        )
        self.text = Text(naming.masked_words(self.typed, writer, model.ordinary)[:_MOST_WORDS])
        self.kinds, self.deadly = model.weigh_actions(features.of_action(self.text))
        # These words are known to be an order, so whatever resembles chat is only unclear.
        self.kinds[UNREAD] = self.kinds.get(UNREAD, 0) + self.kinds.pop(CHAT, 0)
        self.aims = Aims(model, writer, self.text, self.typed)
        self.opening = None if self.labelled else self._opening()
        self.named = self.verb if self.labelled else self.opening and self.opening.action

    def meaning(self) -> Meaning:
        ranked = self._ranked()
        beyond = self._beyond()
        if self.named and beyond:
            choices = [choice for choice, _ in ranked[:1]] or [Choice(self.named)]
            return Meaning(tuple(choices), sure=True, named=True, beyond=beyond)
        sure = bool(ranked) and not beyond and self.verb != UNREAD and self._is_sure(ranked)
        choices = [each for choice, _ in ranked[:_MOST_CHOICES] for each in self._forces(choice)]
        return Meaning(tuple(choices[:_MOST_CHOICES]), sure, bool(self.named), beyond)

    def _opening(self) -> outright.Named | None:
        """An everyday verb names only what the asset can do: an ally may "track Bo down"."""
        found = outright.action(self.text, self.typed, self.model.ordinary)
        if found and (found.formal or found.action in self.able or TABLE[found.action].is_strike):
            return found
        return None

    def _beyond(self) -> Action | None:
        if self.named:
            return None if self.named in self.able else self.named
        others = self._others()
        return max(others, key=others.__getitem__) if sum(others.values()) >= _BEYOND else None

    def _others(self) -> dict[str, float]:
        """The model's chance of each action that the asset cannot take."""
        return {kind: p for kind, p in self.kinds.items() if kind not in (*self.able, UNREAD)}

    def _inferred(self) -> dict[Action, float]:
        """The model's chance of each action that the asset can take."""
        # A spy who is told to pry as an ally does is nearer to tailing Bo than to guarding him.
        pries = sum(p for kind, p in self._others().items() if TABLE[kind].finds) >= _MAY_BE_BEYOND
        kinds = [k for k in self.able if not (pries and "surveil" in self.able and TABLE[k].duty)]
        able = sum(self.kinds.get(kind, 0) for kind in kinds)
        # However vague the words are, a name among them is worth a reading or two.
        has_a_name = any(word.name and word.key != "AGENT" for word in self.text.words)
        total = able + min(self.kinds[UNREAD], _MOST_VAGUE * able if has_a_name else 1)
        return {kind: self.kinds[kind] / total for kind in kinds if kind in self.kinds}

    def _ranked(self) -> list[tuple[Choice, float]]:
        """Every whole reading that is worth offering, with its chance, likeliest first."""
        chances: dict[Choice, float] = defaultdict(float)
        actions = {self.named: 1.0} if self.named else self._inferred()
        for action, chance in actions.items():
            if chance >= _WORTH_OFFERING:
                for choice, share in self._aimed(action):
                    chances[choice] += chance * share
        likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[: 2 * _MOST_CHOICES]
        weighed = [
            (choice, chances[choice] * (1 if self.named or self._is_legal(choice) else _ILLEGAL))
            for choice in likeliest
            if chances[choice] >= _WORTH_OFFERING
            # Far behind the best, a name as typed is mostly a stray phrase.
            and not (_unknown(choice) and chances[choice] < _MAY_BE_DROPPED * chances[likeliest[0]])
        ]
        return sorted(weighed, key=lambda pair: -pair[1])

    def _aimed(self, action: Action) -> Iterator[tuple[Choice, float]]:
        targets, places = (self._chances(role, action) for role in features.ROLES)
        for target, of_target in targets.items():
            for at, of_place in places.items():
                order = replace(self.blank, action=action, target=target, at=at)
                try:
                    order = aiming.settled(self.writer.world, order)
                except Refusal:
                    if len(targets) == len(places) == 1:
                        raise
                    continue
                spec = order.spec
                lacking = (spec.aims and not order.target) or (spec.needs_place and not order.at)
                if at and target and at.kind == target.kind == "unplaced" and at.id in target.id:
                    continue  # the same words cannot be both target and place
                # "Follow him at the Docks" lacks a name, and is no order to scout them.
                if order.action and not lacking and (self.named or order.action == action):
                    yield Choice(order.action, order.target, order.at), of_target * of_place

    def _chances(self, role: Role, action: Action) -> Chances:
        spec, labels = TABLE[action], self.labels
        kinds = ("place",) if role == "place" else aiming.preferred_kinds(action)
        label = self._labelled(labels.place if role == "place" else labels.target, kinds)
        # A printed form has all three lines, and there a blank one means none.
        says_it_all = self.labelled and None not in (labels.target, labels.place)
        has_none = spec.needs_place if role == "target" else spec.duty and not spec.needs_place
        is_the_place = role == "place" and spec.needs_place and fields.bare(labels.target or "")
        if label or says_it_all or has_none or is_the_place:
            return {label: 1.0}
        chances = self.aims.chances(role, action)
        if role == "target" and spec.finds == "rumors" and (area := self._area()):
            return {area: 1.0}
        if self.named and role == "target" and spec.aims and self._object_is_a_place():
            return {each: p for each, p in self.aims.chances("place", "scout").items() if each}
        return chances

    def _area(self) -> Target | None:
        """The area of influence whose rumors are wanted, as in "rumours in High Society"."""
        areas = "|".join(map(re.escape, self.writer.world.rules.areas))
        named = re.search(rf"\b({areas})\b(?! (?:contact|ally|(?-i:[A-Z])))", self.typed, re.I)
        name = named and spelling.area(named[1], self.writer.world.rules)
        return Target("area", name, name) if name else None

    def _object_is_a_place(self) -> bool:
        """In "Defend the Docks" the rules find the action that was meant."""
        text = self.text
        is_place = self.opening is not None and "WHERE" in text.groups_at(self.opening.object)
        return is_place and not self.labels.target and self.kinds.get(self.named or "", 0) < _AGREES

    def _labelled(self, value: str | None, kinds: tuple[str, ...]) -> Target | None:
        """A Target or Location. "Gina (the harpy)" is Gina, and "Gina's driver" is not."""
        typed, directory = fields.bare(value or ""), self.writer.directory
        if not typed:
            return None
        name = _AFTER_A_NAME.split(typed, maxsplit=1)[0]
        name = "me" if name.lower() == "self" else name
        spelt = (typed, re.sub(r", ?", "/", typed), name)  # "Gina, Resources" is Gina/Resources
        known = next(filter(None, (directory.exact(each, kinds) for each in spelt)), None)
        found = known or aiming.look_up(typed, directory, kinds)
        if found and found.kind == "unplaced":
            words = naming.masked_words(name, self.writer, self.model.ordinary)
            if len(words) == 1 and words[0].name and len(words[0].name.targets) == 1:
                return words[0].name.targets[0]
        return found

    def _is_legal(self, choice: Choice) -> bool:
        def faults(order: Order) -> int:
            return len(list(checks.order_faults(self.writer.world, order, [])))

        # A strike at a stranger is still what was meant, and is a question anyway.
        is_strike = TABLE[choice.action].is_strike
        broken = 0 if is_strike else faults(choice.applied_to(self.blank))
        return not broken or broken <= faults(self.blank)

    def _is_sure(self, ranked: Sequence[tuple[Choice, float]]) -> bool:
        choice, chance = ranked[0]
        is_plain = self.named or TABLE[choice.action].duty == "watch"  # a spy may "patrol" a place
        if not is_plain and sum(self._others().values()) >= _MAY_BE_BEYOND:
            return False  # the best of what is left may be the opposite of what was meant
        if not TABLE[choice.action].is_strike:
            opener = self.text.at(0)  # "Attack the guards at the Docks" is no guard
            is_a_strike = opener in self.able and TABLE[opener].is_strike
            if choice.action in _SELF_EXPLAINING and chance >= _CLEARLY_AHEAD:
                same = (p for each, p in ranked if _known_part(each) == _known_part(choice))
                return sum(same) >= SURE and not is_a_strike
            return chance >= SURE and not is_a_strike and not self._may_drop_a_name(ranked)
        if not self.named or len(list(self._forces(choice))) > 1:
            return False
        if self.labelled and fields.bare(self.labels.target or ""):
            return chance >= SURE
        if chance < _SURE_OF_A_STRIKE or outright.is_hedged(self.typed):
            return False
        # In "Attacking Gina went badly, so stay home", the rest of the words disagree.
        agrees = self.labelled or self._inferred().get(choice.action, 1) >= _AGREES
        return agrees and self._names_its_victim(choice)

    def _may_drop_a_name(self, ranked: Sequence[tuple[Choice, float]]) -> bool:
        """A name that is left out is easily missed in the reply, so a small doubt is enough."""
        best = ranked[0][0]
        close = [c for c, p in ranked[1:] if c.action == best.action and p >= _MAY_BE_DROPPED]
        if best.target and best.target.id == self.writer.asset.owner and not self.named:
            return bool(close) or features.speaks_only_of_others(self.text)
        # A known name that is left out needs no question, since the reply points it out.
        spoken = {each for word in self.text.words if word.name for each in word.name.targets}
        kept = spoken & {best.target, best.at}
        return any(kept <= {c.target, c.at} and _unknown(c) > _unknown(best) for c in close)

    def _names_its_victim(self, choice: Choice) -> bool:
        """Whether the victim's name, spelt rightly, is the object of the strike's own name."""
        text = self.text
        if choice.target and choice.target.kind == "unplaced":
            return True  # the rules refuse it, and their fault says more than a question would
        if self.opening:
            start = self.opening.object
            clause = range(start, text.clauses[min(start, len(text.words) - 1)].stop)
            is_subject = {"auxiliary", "past", "-ed"}.intersection(text.groups_at(start + 1))
            if is_subject or "WHO" not in text.groups_at(start):
                return False  # "Attack Gina is what I'd love to do"
            if text.at(start + 1) != "'s":
                clause = clause[:1]
        else:
            clause = range(len(text.words))
        spoken = [name for n in clause if (name := text.words[n].name) and not name.guessed]
        if choice.target and choice.target.kind == "resources":
            is_said = any(text.words[n].key == "resources" for n in clause)
            return is_said and any(name.targets[0].id == choice.target.id for name in spoken)
        return any(name.targets == (choice.target,) for name in spoken)

    def _forces(self, choice: Choice) -> Iterator[Choice]:
        """The choice with its options, and both ways if it may be meant to kill."""
        spec, options = TABLE[choice.action], (self.labels.options or "").lower().split()
        in_words = not self.labelled  # a labelled order's text cannot undo its Options line
        lethal = options[:1] == ["lethal"] or (in_words and outright.lethal(self.typed))
        standing = "standing" in options or (in_words and outright.standing(self.typed))
        choice = replace(
            choice, lethal=lethal and spec.uses_force, standing=standing and bool(spec.duty)
        )
        may_kill = spec.is_strike and spec.uses_force and self.deadly >= _MAY_MEAN_TO_KILL
        if may_kill and not lethal and not (self.labelled and self.labels.target):
            both = (replace(choice, lethal=True), choice)
            yield from both if self.deadly >= 0.5 else reversed(both)
        else:
            yield choice


def _unknown(choice: Choice) -> set[str]:
    """Its names that are kept as typed."""
    return {aim.id for aim in (choice.target, choice.at) if aim and aim.kind == "unplaced"}


def _known_part(choice: Choice) -> tuple[object, ...]:
    aims = (choice.target, choice.at)
    return choice.action, *(aim if aim and aim.kind != "unplaced" else None for aim in aims)


def _verb(typed: str) -> str:
    """The Action Type: an action, or else the player's own words."""
    typed = fields.bare(typed)
    with suppress(Refusal):
        return spelling.action(typed) if len(typed) > 2 else typed
    return typed
