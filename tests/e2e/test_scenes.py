"""Rooms, rolls, live scenes and a project, over telnet."""

WORLD = """
characters:
  Ann:
    stats: {Influence: 1, Wits: 3}
    areas: [Media]
    assets: {Crew: {type: backup, level: 5}}
  Bob:
    stats: {Wits: 2, Stealth: 1}
    assets: {Pal: {type: ally, level: 1, area: Media}}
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
    assert "at difficulty 8" in ann.send("+roll/wp 5 8 # the gate")
    assert "Willpower" in bob.read()
    assert "the gate" in bob.send("+roll/log")
    assert "the gate" not in staff.send("+roll/log")
    assert "+note/move Sal=" in ann.send("+note/add Sal=A two dot contact in the police.")
    assert "level 2 contact in Law Enforcement" in ann.send("+note/move Sal=Contacts")

    scene = teller.send("+domain/scene here=Bob")
    assert "Bob against Keep" in scene
    assert "Ann/Crew" in scene
    assert "Crew" not in bob.read()

    bob.send("+project/propose Siege=Starve them out.")
    teller.send("+project/start Siege=5")
    assert "toward Siege" in bob.send("+project/work Siege=Pal repeat")
    bob.send("+influence/submit")
    teller.send("+cycle/rule Bob/Pal=scene")
    staff.send("+cycle/resolve/publish now")
    assert "A scene for Bob" in bob.send("+myjobs")
    teller.send("+cycle/settle Bob/Pal=succeeds 3: The wells run dry.")
    assert "3 of 5" in bob.send("+project Siege")
    assert "Traceback" not in live.logs
