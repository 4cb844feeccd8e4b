"""The learned weights: their file, and the sums that use them."""

import json
import math
import zipfile
from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from influence.rulesets.v20.reading.prose.features import ROLES, Role

BIAS = "bias"
_LARGEST_BYTE = 127


class Table:
    """A row of weights for each feature, at one byte a weight."""

    def __init__(self, features: Sequence[str], weights: bytes, step: float) -> None:
        self.width, self.step = len(weights) // len(features), step
        self.starts = dict(zip(features, range(0, len(weights), self.width), strict=True))
        self.weights = array("b", weights)

    @classmethod
    def of(cls, rows: Mapping[str, Sequence[float]]) -> "Table":
        step = max(abs(weight) for row in rows.values() for weight in row) / _LARGEST_BYTE
        rounded = {key: [round(weight / step) for weight in row] for key, row in rows.items()}
        kept = sorted(key for key, row in rounded.items() if any(row))
        return cls(kept, array("b", (n for key in kept for n in rounded[key])).tobytes(), step)

    def rows(self, features: Iterable[str]) -> list[int]:
        return [start for start in map(self.starts.get, features) if start is not None]

    def totals(self, features: Iterable[str]) -> list[float]:
        """The sum of each column."""
        rows = [self.weights[start : start + self.width] for start in self.rows(features)]
        return [sum(column) * self.step for column in zip([0] * self.width, *rows, strict=True)]

    def total(self, rows: Iterable[int], column: int) -> float:
        weights = self.weights
        return sum([weights[start + column] for start in rows]) * self.step


@dataclass(frozen=True)
class Model:
    kinds: tuple[str, ...]  # the actions that it has examples of, "unclear" and "chat"
    actions: Table  # a column for each kind, then one for lethal force
    aims: Table  # a column for each kind's target, then one for each kind's place
    ordinary: frozenset[str]  # the stems of the words that the examples have in lower case
    fingerprint: str  # of the features that it was trained on

    def weigh_actions(self, features: Collection[str]) -> tuple[dict[str, float], float]:
        """The chance of each kind, and the chance that an attack means to kill."""
        scale = feature_value(len(features))
        sums = zip(self.actions.totals(features), self.actions.totals([BIAS]), strict=True)
        *kinds, lethal = (total * scale + bias for total, bias in sums)
        return dict(zip(self.kinds, _chances(kinds), strict=True)), _chances([lethal, 0])[0]

    def weigh_aims(self, rows: Sequence[list[int]], role: Role, action: str) -> list[float]:
        """The chance of each aim, given its rows in `aims`."""
        column = aim_column(self.kinds, role, action)
        return _chances([self.aims.total(each, column) for each in rows])

    def save(self, path: Path) -> None:
        tables = {"actions": self.actions, "aims": self.aims}
        steps = {name: table.step for name, table in tables.items()}
        about = {"kinds": self.kinds, "steps": steps, "fingerprint": self.fingerprint}
        parts = {
            "about.json": json.dumps(about).encode(),
            "ordinary.txt": "\n".join(sorted(self.ordinary)).encode(),
        }
        for name, table in tables.items():
            parts[f"{name}.txt"] = "\n".join(table.starts).encode()
            parts[f"{name}.bin"] = table.weights.tobytes()
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in parts.items():  # ZipInfo has a fixed date, so the bytes repeat
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)

    @classmethod
    def load(cls, path: Path) -> "Model":
        with zipfile.ZipFile(path) as archive:
            about = json.loads(archive.read("about.json"))

            def lines(name: str) -> list[str]:
                return archive.read(f"{name}.txt").decode().split("\n")

            actions, aims = (
                Table(lines(name), archive.read(f"{name}.bin"), about["steps"][name])
                for name in ("actions", "aims")
            )
            ordinary = frozenset(lines("ordinary"))
            return cls(tuple(about["kinds"]), actions, aims, ordinary, about["fingerprint"])


def aim_column(kinds: Sequence[str], role: Role, action: str) -> int:
    return ROLES.index(role) * len(kinds) + kinds.index(action)


def feature_value(count: int) -> float:
    """Each feature of a long text counts for less, so that length alone is not confidence."""
    return 1 / math.sqrt(count)


def _chances(scores: Sequence[float]) -> list[float]:
    top = max(scores)
    odds = [math.exp(score - top) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]
