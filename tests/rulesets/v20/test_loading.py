"""PostgreSQL returns unordered rows as they were last changed, which could show on a page."""

import pytest
import yaml
from django.db import connection

from influence.rulesets.v20.services import loading


def loaded(game):
    ann = game["Ann"].character.pk
    public, secret = loading.public_and_secret_names()
    worlds = loading.city(game.now, None), loading.own_world(ann, game.now, None)
    return repr([list(public.targets()), secret, loading.secret_names(), *worlds])


def test_what_is_loaded_is_in_the_same_order_however_the_rows_lie(game):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be told to reverse its unordered rows.")
    game["Ann"], game["Bob"]
    hidden, both = {"npc": True, "secret": True}, ["Ann", "Bob"]
    world = {
        "characters": {"Ann": {}, "Bob": {}, "Yan": hidden, "Zed": hidden},
        "places": {"Flat": {"owners": both}, "Docks": {"owners": both}},
        "organisations": {"Choir": {"members": both}, "Guild": {"members": both}},
    }
    game.load(yaml.dump(world))
    usual = loaded(game)
    connection.cursor().execute("PRAGMA reverse_unordered_selects = ON")
    try:
        assert loaded(game) == usual
    finally:
        connection.cursor().execute("PRAGMA reverse_unordered_selects = OFF")
