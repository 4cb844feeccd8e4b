"""Dice derived from a seed and a label, so that no roll depends on any other."""

import hashlib
import hmac
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from influence.dice.pools import SIDES
from influence.errors import Refusal

ACTION = "action"


def faces(seed: str, label: str, dice: int, sides: int = SIDES) -> tuple[int, ...]:
    """The first `dice` faces of a stream: a larger pool only adds faces at the end."""
    fair = 256 - 256 % sides  # higher bytes would favour low faces
    rolled: list[int] = []
    blocks = count()
    while len(rolled) < dice:
        digest = hmac.digest(seed.encode(), f"{label}:{next(blocks)}".encode(), "sha256")
        rolled += [byte % sides + 1 for byte in digest if byte < fair]
    return tuple(rolled[:dice])


def derived(seed: str, label: str) -> str:
    """Derives a new secret, from which the seed cannot be worked out."""
    return hmac.digest(seed.encode(), f"derive:{label}".encode(), "sha256").hex()


def commitment(seed: str) -> str:
    """Returns the seed's hash, which is published before the seed is."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Dice(Protocol):
    def roll(self, receipt: str, layer: str, roller: str, dice: int) -> tuple[int, ...]:
        """The faces for one roller, in one layer of the order that has this receipt."""


@dataclass(frozen=True, slots=True)
class SeededDice:
    """Action rolls come from the seed that is later published; every other roll stays hidden."""

    action_seed: str
    hidden_seed: str

    @classmethod
    def from_one(cls, seed: str) -> "SeededDice":
        return cls(derived(seed, "action"), derived(seed, "hidden"))

    def roll(self, receipt: str, layer: str, roller: str, dice: int) -> tuple[int, ...]:
        if layer == ACTION:
            return faces(self.action_seed, receipt, dice)
        return faces(self.hidden_seed, f"{receipt}|{layer}|{roller}", dice)


@dataclass(frozen=True, slots=True)
class PinnedDice:
    """Faces listed under "<roller> <layer>" or "<roller>". Other rollers use `otherwise`."""

    pinned: Mapping[str, Sequence[int]]
    otherwise: Dice

    def roll(self, receipt: str, layer: str, roller: str, dice: int) -> tuple[int, ...]:
        key = next((key for key in (f"{roller} {layer}", roller) if key in self.pinned), None)
        if key is None:
            return self.otherwise.roll(receipt, layer, roller, dice)
        if len(self.pinned[key]) < dice:
            raise Refusal(
                f"dice/{key}: this roll needs {dice} faces, and {len(self.pinned[key])} are "
                "listed. Add more, or remove the line."
            )
        return tuple(self.pinned[key][:dice])
