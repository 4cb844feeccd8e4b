"""Two player groups and an NPC one, and short ways to play them."""

from tests.ledger import settle

RATINGS = {"power": 3, "finesse": 4, "resistance": 2}
DOCTRINES = {"doctrine 1": "Share.", "doctrine 2": "Hide.", "doctrine 3": "Endure."}
HIT, MISS = [8] + [2] * 19, [2] * 20


def world(choir=None, dogs=None, toll=None, rules=None):
    """Ann leads Bob in the Choir, and Cy leads Di in the Dogs. Eve and Fay are in no group."""
    groups = [
        {"id": "choir", "name": "Choir", "type": "coterie", "members": ["Ann", "Bob"]}
        | {"details": DOCTRINES, **RATINGS, **(choir or {})},
        {"id": "dogs", "name": "Dogs", "type": "pack", "members": ["Cy", "Di"]}
        | {**RATINGS, **(dogs or {})},
        {"id": "toll", "name": "Toll", "type": "cult", "npc": True, "esotery": 3}
        | {**RATINGS, **(toll or {})},
    ]
    members = [
        {"character": who, "group": group["id"], "rank": 1 if nth else group.get("esotery", 2)}
        for group in groups
        for nth, who in enumerate(group.get("members", ()))
    ]
    return {
        "rules": {"rulesets": {"groups": rules or {}}},
        "characters": {name: {} for name in ("Ann", "Bob", "Cy", "Di", "Eve", "Fay")},
        "state": {"groups": {"records": {"group": groups, "member": members}}},
    }


class Table:
    def __init__(self, game):
        self.game = game

    def order(self, line, by="Ann"):
        return self.game[by].does(f"+influence/add {line}")

    def refused(self, line, by="Ann"):
        return self.game[by].cannot(f"+influence/add {line}")

    def staff(self, line):
        return self.game.staff.does(f"+influence/staff {line}")

    def answer(self, about, answer):
        return settle(self.game.staff, about, answer)

    def sheet(self, of="Ann"):
        return self.game[of].does("+influence")

    def report(self, of="Ann"):
        """Every page of it."""
        pages = [self.game[of].does("+influence/report")]
        while "Older:" in pages[-1]:
            pages.append(self.game[of].does(f"+influence/report groups {len(pages) + 1}"))
        return " ".join(reversed(pages))

    def desk(self, about=""):
        from influence.cycles.ledger import questions

        asked = questions.on_the_desk(self.game.staff.actor)
        return [row.question for row in asked if about in row.question]

    def draft(self, complexity, *tasks, ally=""):
        said = self.order(f"action Job complexity {complexity} {ally and 'with ' + ally}: Win.")
        number = said.split()[2].rstrip(":")
        for terms in tasks:
            self.order(f"task {number} {terms}: A step.")
        return number

    def begin(self, complexity, *tasks):
        self.order(f"submit {self.draft(complexity, *tasks)}")
        self.answer("begin?", "approve")

    def days(self, days, *rolls):
        """Lets time pass, in which exactly these rolls must be made."""
        left = self.game.script(*rolls)
        self.game.wait(days=days)
        self.sheet()
        assert not left
