"""A group founded, acting, at war, in schism and recovered, over real telnet."""

import re
from pathlib import Path

WORLD = Path(__file__).parents[2] / "world/groups.yaml"
FIELDS = ("territory", "doctrine 1", "doctrine 2", "doctrine 3", "aspiration", "virtue", "creed")


def said(client, line):
    return " ".join(client.send(line).split())


def order(client, line):
    return said(client, f"+influence/add {line}")


def answer(storyteller, about, choice):
    rows = said(storyteller, "+cycle/queue")
    tag = re.search(rf"(\?[a-z0-9]{{5}}) groups [^?]*{about}", rows)[1]
    return said(storyteller, f"+cycle/answer {tag}={choice}")


def test_a_group_s_campaign(games):
    game = games.start("demo", world=WORLD)
    ines, marek, dov, teller = map(game.login, ("Ines", "Marek", "Dov", "Storyteller"))

    order(ines, "found Ash Choir coterie power 3 finesse 4 resistance 2 secret: Exiles.")
    for field in FIELDS:
        order(ines, f"detail {field}: Words.")
    order(ines, "merits Haven 4, Allies 4, Resources 4")
    order(ines, "invite Marek")
    assert "Marek joins Ash Choir" in order(marek, "join Ash")
    order(ines, "submit")
    assert "Ash Choir is founded" in answer(teller, "founded", "approve")

    order(marek, "action The Lease complexity 1: Own the chapel.")
    assert "8 dice" in order(marek, "task 1 finesse lead: Find the deed.")
    order(ines, "submit 1")
    answer(teller, "begin", "approve")
    game.wait(days=2)
    assert "The Lease is done" in said(marek, "+influence/report")

    # A live game's dice cannot be fixed, so a verdict lands the blow.
    said(teller, "+influence/staff reveal Ash Choir/Tollmen")
    said(teller, "+influence/staff as Tollmen/war Ash Choir power: Break the windows.")
    answer(teller, "War on Ash Choir, begin", "approve")
    assert "spends an action to resist Tollmen" in order(ines, "contest 2")
    said(teller, "+influence/staff verdict Tollmen/1.1 exceptional")
    assert "7 lethal. It is in schism" in said(teller, "+influence/staff damage Ash/5 lethal")

    game.wait(days=5)
    assert "2 aggravated, 5 lethal" in said(ines, "+influence")
    assert "The schism in Ash Choir is over" in order(ines, "schism splinter")
    said(teller, "+influence/staff as Tollmen/withdraw 1")
    order(ines, "claim virtue with Marek: We took the deserters back.")
    answer(teller, "live up", "grant")
    game.wait(days=91)
    said(ines, "+influence/report")  # a notice of these days names the Condition
    sheet = said(ines, "+influence")
    assert f"{'[_]' * 7} unhurt" in sheet
    assert "Diminished" not in sheet
    for line in ("+influence", "+influence/news", "+influence/report", "+influence/add groups"):
        assert "Choir" not in said(dov, line)
    assert "Traceback" not in game.logs
