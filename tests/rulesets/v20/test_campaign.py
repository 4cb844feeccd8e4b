"""Harm and recovery across cycles, to the second."""

from datetime import UTC, datetime, timedelta

WORLD = """
    characters:
      Ann:
        stats: {Armory: 1}
        assets:
          Hal: {type: ally, level: 1, area: Government}
          Ida: {type: ally, level: 2, area: Legal}
          Crew: {type: backup, level: 2}
      Bob:
        stats: {Resources: 2, Intelligence: 2}
        assets:
          Cat: {type: contact, level: 1, area: Media, merits: {Supernatural Asset: 3}}
          Gus: {type: spy, level: 1}
    places:
      Docks: {}
"""
TWO_SUCCESSES = [9, 9, 2, 2, 2, 2]


def submit(person, *orders):
    for order in orders:
        person.does(f"+influence/add {order}")
    person.does("+influence/submit")


def turns_on(game, month, day, look, before, after):
    """`look` shows `before` until the last second, and `after` as that day begins."""
    moment = datetime(2027, month, day, tzinfo=UTC)
    assert game.now < moment
    game.now = moment - timedelta(seconds=1)
    assert before in look()
    assert after not in look()
    game.now = moment
    assert after in look()


def test_five_cycles_of_ruin_and_recovery(game):
    game.load(WORLD)
    ann, bob = game["Ann"], game["Bob"]

    def assets():
        return bob.does("+assets")

    # Cycle 1, to 21 March: uncover.
    assert "not in your dossier" in ann.cannot("+influence/add Hal=cripple Bob/Gus")
    submit(ann, "Hal=uncover Bob")
    game.play_cycle(Ann_Hal=[9, 9, 9, 2, 2, 2])
    dossier = ann.does("+influence/dossier")
    assert all(name in dossier for name in ("Bob/Resources", "Bob/Cat", "Bob/Gus"))

    # Cycle 2, to 11 April: cripple, kill, and the first dot of Resources.
    submit(ann, "Hal=cripple Bob/Gus", "Ida=cripple Bob/Resources", "Crew=attack Bob/Cat")
    game.play_cycle(
        Ann_Hal=TWO_SUCCESSES, Ann_Ida=[9], Ann_Crew=[9], Bob=[2], Bob_Gus=[2], Bob_Cat=[2]
    )
    report = bob.does("+influence/report")
    assert "Gus is out of action" in report
    assert "Cat is gone for good" in report
    assert "fall by 1, to 1" in report
    assert not any(name in report for name in ("Ann", "Hal", "Ida", "Crew"))

    # Cycle 3, to 2 May: Resources reach 0. Gus is not back by this deadline.
    assert "after the deadline" in bob.cannot("+influence/add Gus=scout Docks")
    submit(ann, "Ida=cripple Bob/Resources")
    game.play_cycle(Ann_Ida=[9], Bob=[2])
    assert "Resources: 0 of 2" in assets()

    # Cycle 4, to 23 May: Gus will be back in time, so can take an order while still away.
    submit(bob, "Gus=scout Docks")
    turns_on(game, 5, 12, lambda: bob.does("+assets Gus"), "disabled until", "State: ready")
    assert "Resources: 0 of 2" in assets(), "the second hit put back the first dot's return"
    game.play_cycle(Bob_Gus=[9])
    assert "6 successes" in bob.does("+influence/report")

    # Cycle 5, to 13 June: a dot returns, and Dee takes Cat's slot and merit.
    turns_on(game, 6, 2, assets, "Resources: 0 of 2", "Resources: 1 of 2")
    bob.does("+note/add Contacts/Dee=Level: 1%rArea: Media%rMerits: Supernatural Asset")
    turns_on(
        game,
        6,
        11,
        lambda: game.storyteller.sees("+note/approve Bob/Dee"),
        "cannot be approved",
        "In force",
    )
    assert "8 dice (6 base + 2 Supernatural Asset)" in bob.does("+influence/add Dee=rumors: Any?")
    bob.does("+influence/submit")
    submit(ann, "Crew=attack Bob/Cat")
    game.play_cycle(Ann_Crew=[9], Bob_Dee=[9])
    assert "8 successes" in bob.does("+influence/report")
    assert "Dee" not in ann.does("+influence/report") + ann.does("+influence/dossier")
    assert "Cat" not in assets()

    turns_on(game, 7, 2, assets, "Resources: 1 of 2", "Resources: 2 ")
    assert "Resources 2" in bob.does("+influence/sheet")


def test_a_hit_on_someone_with_nothing_left_still_delays_recovery(game):
    game.load(WORLD)
    game.storyteller.does("+influence/grant Ann=Bob/Resources")
    for _ in range(2):
        submit(game["Ann"], "Hal=cripple Bob/Resources", "Ida=cripple Bob/Resources")
        game.play_cycle(Ann_Hal=[9], Ann_Ida=[9], Bob=[2])
    assert "stay at 0" in game["Bob"].does("+influence/report")
    turns_on(game, 5, 12, lambda: game["Bob"].does("+assets"), "0 of 2", "1 of 2")


def test_a_destroyed_asset_holds_its_slot_and_merit_whatever_its_owner_does(game):
    game.load(WORLD)
    bob = game["Bob"]
    assert "only a storyteller" in bob.cannot("+note/delete Cat")
    game.staff.does("+assets/state Bob/Cat=destroyed")
    assert "no edit brings it back" in bob.cannot("+note/edit Cat=Level: 1%rArea: Legal")
    bob.does("+note/delete Cat")
    assert "reopens after" in bob.does("+note/add Contacts/Cat=Level: 1%rArea: Media")
    assert "points free" not in bob.does("+assets")
    game.wait(days=60)
    assert "Supernatural Asset has 3 points free" in bob.does("+assets")


def test_staff_can_reverse_harm(game):
    game.load(WORLD)
    game.storyteller.does("+influence/grant Ann=Bob/Resources")
    game.storyteller.does("+influence/grant Ann=Bob/Gus")
    submit(game["Ann"], "Hal=cripple Bob/Resources", "Crew=attack Gus")
    game.play_cycle(Ann_Hal=[9], Ann_Crew=[9], Bob=[2], Bob_Gus=[2])
    assert "Only staff" in game.storyteller.cannot("+assets/state Bob/Gus=ready")
    game.staff.does("+assets/state Bob/Gus=ready")
    game.staff.does("+assets/state Bob/Resources=ready")
    assert "Resources: 2 " in game["Bob"].does("+assets")
    game["Bob"].does("+influence/add Gus=scout Docks")
    assert "has passed" in game.staff.cannot("+assets/state Bob/Gus=disabled until 2027-01-01")
    assert "State: ready" in game["Bob"].does("+assets Gus")
