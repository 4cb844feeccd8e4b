"""An overt act can be traced, and a covert one never names its owner."""

from influence.core import config
from influence.cycles.ledger.rulesets import Chosen
from tests.game import START
from tests.ledger import settle
from tests.rulesets.tokens.conftest import add, heard, refused, rule, world
from tests.sample import undone

POOLS = {"Ann": "Government/overt 8", "Bob": "Civilian/overt 2", "Cat": "Military/overt 2"}


def everything_seen_by(person):
    verbs = [verb for verb in config.parts(Chosen)[0].ruleset.verbs if not verb.role]
    lines = [f"+influence{switch}" for switch in ("", "/report", "/news", "/verify", " Bob")]
    lines += [example for verb in verbs for example in verb.help.examples]
    orders = [f"trace {name}" for name in ("Bob", "Cat", "Nobody")]
    for n in range(1, 5):
        orders += [f"oppose {n} 1: x", f"raise {n} 1", f"stand {n}", f"release {n}"]
        orders += [f"support {n} 1: x", f"invite {n} Bob", f"invite {n} Cat"]
    lines += [f"+influence/{switch} {order}" for order in orders for switch in ("add", "odds")]
    seen = {"notices": person.notices()}
    for line in lines:
        with undone():
            seen[line] = person.sees(line)
    return seen


def test_a_player_cannot_tell_who_her_covert_foe_is_or_what_else_he_does(game, monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda size: "5eed")
    ann, *_ = (game[name] for name in POOLS)

    def play(name, hidden, *, busy):
        game.now, foe = START, game[name]
        game.load(world(**{**POOLS, name: f"{POOLS[name]}, {hidden}"}))
        for line in ("lock covert helpers 2: Spies.", "burn covert info: Gossip.") * busy:
            add(foe, line)
        add(foe, "lock covert social 2: Whispers.")
        add(ann, "lock social 2: An inquiry.")
        for each in (game["Bob"], game["Cat"]):
            add(each, "lock overt helpers: A clerk.")
        stages = [everything_seen_by(ann)]
        rule(game, f"reveal {name}/{1 + 2 * busy} to Ann: the whispers")
        add(foe, "trace Ann")
        add(foe, f"oppose {3 + 2 * busy} covert 2: Bribes.")
        add(ann, "oppose 2 2: Denials.")
        stages.append(everything_seen_by(ann))
        game.script([2, 2, 2 + busy], [3, 3, 3], [3, 3, 3], [2, 2, 2 + busy])
        game.wait(days=8)
        game.tick()
        game.unscript()
        return [*stages, everything_seen_by(ann)]

    with undone():
        one = play("Bob", "Criminal/covert 4", busy=False)
    other = play("Cat", "Religious/covert 12", busy=True)
    assert one == other
    assert "Someone unseen, who passed" in one[-1]["+influence/report"]


def test_overt_acts_are_traced_until_the_trail_goes_cold(game, cast):
    ann, bob = cast(Ann="", Bob="Criminal/overt 4, Religious/covert 4")
    add(bob, "burn covert info 3: Heresy.")
    add(bob, "burn overt info 2: A private reason.")
    add(bob, "lock overt helpers 2: Another.")
    game.wait(days=1)
    trail = add(ann, "trace Bob")
    assert "#1 Criminal Ally II being arranged" in trail
    assert "Criminal: obtained hushed-up news" in trail
    assert not any(word in trail for word in ("Religious", "reason", "secrets"))
    game.wait(days=29)
    assert "No recent act" in add(ann, "trace Bob")


def test_overt_support_exposes_only_the_supporter(game, cast):
    ann, bob, cat = cast(Ann="Government/overt 4", Bob="Criminal/covert 4", Cat="Criminal/overt 2")
    add(ann, "lock social 2: An inquiry.")
    add(bob, "trace Ann")
    add(bob, "oppose 1 2: Bribes.")
    add(bob, "invite 2 Cat")
    add(cat, "support 1 2: Thugs.")
    settle(game.storyteller, "Thugs", "yes")
    seen = heard(ann) + add(ann, "trace Cat")
    assert "Helped by: Cat" in seen
    assert "lent support" in seen
    assert "Bob" not in seen


def test_a_covert_effect_is_opposed_only_once_revealed_and_a_preview_hides_its_size(game, cast):
    ann, bob = cast(Ann="Government/overt 4", Bob="Criminal/covert 9")
    add(bob, "lock social 6 count:7: Whispers.")
    add(ann, "trace Bob")
    refused(ann, "oppose 1 1: A guess.")
    rule(game, "reveal Bob/1 to Ann: the whispers")
    assert "their" not in ann.does("+influence/odds oppose 1 1")
    add(ann, "oppose 1 1: Denials.")
    assert "1 to their 9 You roll: 10D" in ann.does("+influence")


def test_an_overt_act_that_comes_to_nothing_still_leaves_a_trail(game, cast):
    ann, bob = cast(Ann="Government/overt 4", Bob="Criminal/overt 12", target=14)
    add(ann, "lock check: Guards.")
    for line in ("burn info 2", "burn gear 2", "burn info 3", "lock helpers 2", "lock social 2"):
        add(bob, f"{line}: A plan.")
    game.script([6, 6, 5], [3] * 4)
    rule(game, "clash Bob/2 Ann/1")
    rule(game, "veto Bob/3")
    game.wait(days=7)
    add(bob, "release 1")
    rule(game, "lost Bob/4")
    add(ann, "burn check 2: A raid.")
    game.script([3] * 3, [6, 6, 5])
    rule(game, "clash Ann/2 Bob/5")
    trail = add(ann, "trace Bob")
    for act in ("obtained hushed-up news", "sought a seller", "lost Ally II", "lost pressure"):
        assert act in trail
    assert "private secrets" not in trail
