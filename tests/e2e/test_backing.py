"""Two months of requisitions over telnet, on real dice."""

import re
from pathlib import Path

from tests.e2e.ledger import hears, rule, says

WORLD = Path(__file__).parents[2] / "world" / "backing.yaml"
ASK = "+influence/add requisition"


def history(client):
    return int(re.search(r"(?:Guild|Legions) \d (\d+) ", says(client, "+influence"))[1])


def test_a_two_month_campaign(games):
    live = games.start("demo", world=WORLD)
    tamsin, orrin, teller = map(live.login, ("Tamsin", "Orrin", "Storyteller"))

    assert "waits for a storyteller" in says(tamsin, f"{ASK} Followers 3: Guides for the pass.")
    rule(teller, "How rare is Followers in Guild?", "common")
    rule(teller, "What arrives?", "Nine hill guides.")
    assert "Nine hill guides." in says(tamsin, "+influence/report")
    granted = "Granted" in says(tamsin, f"{ASK} Artifact 3: A ward against storms.")
    assert history(tamsin) == (4 if granted else 2)

    live.wait(days=7)
    assert (history(tamsin), history(orrin)) == (1 if granted else 0, 2)
    proof = says(tamsin, "+influence/verify week 1")
    assert "Requisition Guild/Artifact 3" in proof and proof.count("It checks out.") == 2

    live.wait(days=7)
    hears(tamsin, "Due back: Guild/Followers 3")
    assert "History: 3 with Guild" in says(tamsin, "+influence/add lost 1: An avalanche.")
    assert "Granted" in says(orrin, f"{ASK} Command 4: To dig them out.")
    says(teller, "+influence/staff history Orrin/Legions 30")

    live.stop()
    live.wait(days=35)
    live.start()
    tamsin, orrin = map(live.login, ("Tamsin", "Orrin"))
    assert history(orrin) == 30 - 5 * 4
    assert says(orrin, "+influence/report").count("Due back") == 1
    assert "Returned: Legions/Command 4" in says(orrin, "+influence/add return 1")

    live.wait(days=14)
    assert (history(tamsin), history(orrin)) == (0, 2)
    assert "1 x 1 for common + 0 history" in says(tamsin, f"{ASK} Followers 1: One more guide.")
    assert "Traceback" not in live.logs
