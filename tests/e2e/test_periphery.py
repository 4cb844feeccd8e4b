"""Two months of Base and Periphery over telnet, on real dice."""

import re
from pathlib import Path

from tests.e2e.ledger import hears, rule, says

WORLD = Path(__file__).parents[2] / "world" / "periphery.yaml"
# A pool this large all but never fails to mobilise, so the story does not hang on the dice.
SURE = "approve pool:" + "+".join(["Charisma", "Leadership"] * 9)


def whole_report(client):
    return " ".join(says(client, f"+influence/report periphery {page}") for page in (4, 3, 2, 1))


def test_a_two_month_campaign(games):
    live = games.start("demo", world=WORLD)
    marlowe, quill, wren, teller = map(live.login, ("Marlowe", "Quill", "Wren", "Storyteller"))

    assert "You begin with Crime 2" in says(wren, "+influence/add begin Crime 2")
    says(teller, "+influence/staff amend Harbor unstoppable weeks:6 goal:100")
    says(teller, "+influence/staff points Marlowe/Finance 30")
    says(marlowe, "+influence/add boost Harbor Politics 4: The harbor means jobs.")
    rule(teller, "The harbor means jobs.", SURE)
    says(quill, "+influence/add attack Marlowe/Media Media 6: He was paid for that vote.")
    rule(teller, "Marlowe holds 4 in Media.", SURE)
    says(teller, "+influence/staff reveal Quill to Marlowe")  # on real dice he might never notice

    live.wait(days=7)
    hears(marlowe, "Action 1: boost")
    assert "You resist" in (report := whole_report(marlowe)) and "Quill" not in report
    assert "attack" not in says(wren, "+influence")
    assert re.search("leads to Quill|goes cold", says(marlowe, "+influence/add trace A"))
    assert "It has ended" in says(quill, "+influence/add demobilize 1")
    assert says(quill, "+influence/verify week 1").count("It checks out.") == 2

    live.wait(days=7)
    assert "It has died down." in whole_report(marlowe)
    live.stop()
    live.wait(days=28)
    live.start()
    marlowe, wren, teller = map(live.login, ("Marlowe", "Wren", "Storyteller"))
    report = whole_report(marlowe)
    assert len(re.findall(r"Event: \d+ of 100", report)) == 6
    assert report.count(": The month's upkeep") == 1
    if "botched upkeep" in says(teller, "+cycle/next"):
        rule(teller, "botched upkeep", "nothing")
    rule(teller, "By the numbers it succeeds", "succeeds: The first crane goes up.")
    assert "The first crane goes up." in says(wren, "+influence/news")
    assert "Politics: 6 (6 free)" in says(marlowe, "+influence")

    says(wren, "+influence/add utility 2: A name, and where he drinks.")
    assert "Wren rolls" in rule(teller, "where he drinks", "basic")
    assert "Crime: 2 (0 free)" in says(wren, "+influence")
    live.wait(days=21)
    assert "Crime: 2 (2 free)" in says(wren, "+influence")
    assert whole_report(marlowe).count(": The month's upkeep") == 2
    assert "upkeep" not in whole_report(wren).replace("your next upkeep", "")
    assert "Traceback" not in live.logs
