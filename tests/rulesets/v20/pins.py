"""Pinned faces for the rolls that are made outside a cycle."""

from types import SimpleNamespace

from influence.dice.streams import PinnedDice, SeededDice

_SERVICES = "influence.rulesets.v20.services"


def pin_rolls(monkeypatch, *faces):
    """For +roll and brokering. The faces repeat."""
    streams = SimpleNamespace(faces=lambda seed, label, dice: (faces * dice)[:dice])
    for service in ("rolling", "spending"):
        monkeypatch.setattr(f"{_SERVICES}.{service}.streams", streams)


def pin_scene(monkeypatch, faces):
    """By "<roller>" or "<roller> <layer>". The faces repeat."""
    dice = PinnedDice({who: each * 40 for who, each in faces.items()}, SeededDice.from_one("test"))
    monkeypatch.setattr(f"{_SERVICES}.scenes.SeededDice", SimpleNamespace(from_one=lambda _: dice))
