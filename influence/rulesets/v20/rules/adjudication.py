"""A world file resolved on its own, for a person or a program to read."""

from collections import defaultdict
from typing import Any

from influence.cycles.results import as_fields
from influence.dice.streams import PinnedDice, SeededDice
from influence.rulesets.v20.rules import accounts, results
from influence.rulesets.v20.rules.resolver import resolve
from influence.rulesets.v20.rules.wording import phrased
from influence.rulesets.v20.rules.worldfile.contents import WorldFile
from influence.text.screens import GAP, Block, Heading, Quote, Screen, Text, hint
from influence.text.words import counted


class Adjudication:
    def __init__(self, file: WorldFile, seed: str) -> None:
        self.file, self.seed = file, seed
        dice = PinnedDice(file.pinned, SeededDice.from_one(seed))
        self.resolution = resolve(file.world, file.orders, dice)

    def summary(self) -> dict[str, Any]:
        resolution = self.resolution
        orders: dict[str, dict[str, object]] = {}
        alerted: dict[str, set[str]] = defaultdict(set)
        named: dict[str, set[str]] = defaultdict(set)
        for order in self.file.orders:
            if outcome := resolution.outcomes.get(order.id):
                result = "success" if outcome.success else "failure"
                orders[order.id] = {"outcome": result, "pool": outcome.hand.dice}
                if outcome.grade:
                    orders[order.id]["grade"] = outcome.grade
                for alert in outcome.alerts:
                    alerted[alert.reader].add(order.id)
                    if alert.named:
                        named[alert.reader].add(order.asset)
        return {
            "orders": orders,
            "harm": dict(resolution.harm),
            "wounds": {who: each.lethal + each.bashing for who, each in resolution.wounds.items()},
            "resources_lost": {who: n for who, n in resolution.resources_lost.items() if n},
            "alerted": {reader: sorted(ids) for reader, ids in sorted(alerted.items())},
            "named": {reader: sorted(ids) for reader, ids in sorted(named.items())},
            "uncovered": {id_: [c.label for c in new] for id_, new in resolution.found.items()},
            "seed": self.seed,
        }

    def account(self) -> Screen:
        world = self.file.world
        draft = results.draft(world, self.file.orders, self.resolution, None)
        blocks: list[Block] = []
        for order in self.file.orders:
            blocks.append(Heading(f"{order.id}: {phrased(order, world.assets[order.asset].name)}"))
            blocks += [Quote(order.text)] if order.text else []
            blocks += [as_fields(accounts.rows(draft.results[order.id].facts)), GAP]
        blocks.append(Heading("Effects"))
        effects = list(accounts.effects(world, self.resolution))
        blocks.append(as_fields(effects) if effects else Text("No one is harmed."))
        blocks += [GAP, hint(f"To repeat these dice, add --seed {self.seed}")]
        return Screen(
            blocks, f"The storyteller's account of {counted(len(self.file.orders), 'order')}"
        )
