"""A bidding war from challenge to result, over telnet."""

import re
from pathlib import Path

WORLD = Path(__file__).parents[2] / "world" / "tokens.yaml"


def test_a_bidding_war(games):
    game = games.start(world=WORLD)
    clients = {name: game.login(name) for name in ("Ivanovitz", "Drego", "Storyteller")}
    to_ivanovitz = []

    def does(name, line):
        reply = " ".join(clients[name].send(line).split())
        if name == "Ivanovitz":
            to_ivanovitz.append(reply)
        return reply

    does("Ivanovitz", "+influence/add lock government social 6: Break the ring.")
    assert "#1 Government" in does("Drego", "+influence/add trace Ivanovitz")
    assert "Opened: #2" in does("Drego", "+influence/add oppose 1 criminal 8: Bribes.")
    to_ivanovitz.append(clients["Ivanovitz"].wait_for("Challenged: #2"))
    assert "10 to their 8" in does("Ivanovitz", "+influence/add raise 4: A special squad.")
    assert "8 to their 10 You roll: 5D" in does("Drego", "+influence/add stand")

    game.wait(hours=48)
    clients["Drego"].wait_for("Bidding is closed")
    assert "no war that is open" in does("Drego", "+influence/add raise 4")
    game.wait(days=18)
    clients["Drego"].wait_for("Settled: #2")

    report = does("Ivanovitz", "+influence/report")
    faces, total = re.search(r"Your roll: ([1-6 ]+) = (\d+), needing 16 or less", report).groups()
    assert (len(faces.split()), sum(map(int, faces.split()))) == (3, int(total))
    assert "Against: Someone unseen" in report
    assert "Criminal/covert 12 4 8 0 0 0" in does("Drego", "+influence")
    clients["Storyteller"].wait_for("covertly")
    assert "Drego" not in " ".join(to_ivanovitz).replace("Drego has entered the game", "")
    assert "No recent act" in does("Ivanovitz", "+influence/add trace Drego")
    assert "Traceback" not in game.logs
