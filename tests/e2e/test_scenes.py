"""Rooms, rolls and a live scene, over telnet."""

WORLD = """
characters:
  Ann:
    stats: {Influence: 1, Wits: 3}
    areas: [Media]
    assets: {Crew: {type: backup, level: 5}}
  Bob: {stats: {Wits: 2, Stealth: 1}}
places:
  Keep: {owners: [Ann], size: 1}
"""


def test_a_scene_in_a_room_of_a_domain(games, tmp_path):
    (tmp_path / "world.yaml").write_text(WORLD)
    live = games.start("demo", world=tmp_path / "world.yaml")
    ann, bob, teller, staff = map(live.login, ("Ann", "Bob", "Storyteller", "Staff"))
    staff.send("@dig/teleport Elsewhere")

    assert "part of no place" in bob.send("+domain here")
    assert "now part of Keep" in teller.send("+domain/room Keep")
    ann.send("+influence/add Crew=secure Keep standing")
    ann.send("+influence/submit")
    assert "Ann/Crew" in teller.send("+domain here")
    assert "You know its name, and" in bob.send("+domain here")
    assert "part of no place" in staff.send("+domain here")

    assert "4 dice (3 Wits + 1 Influence)" in ann.send("+roll Wits + 1 Influence vs 7")
    assert "Ann rolls Wits + 1 Influence: " in bob.read()
    assert "Ann rolls" not in staff.read()

    scene = teller.send("+domain/scene here=Bob")
    assert "Bob against Keep" in scene
    assert "Ann/Crew" in scene
    assert "Crew" not in bob.read()
    assert "Traceback" not in live.logs
