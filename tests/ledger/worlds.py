"""Two worlds that differ only in what someone has not earned must look the same to them."""

from influence.core import config
from influence.cycles.ledger.rulesets import Chosen
from tests.game import START
from tests.sample import every_switch, label, undone


def every_line(arguments, *, for_staff=False):
    """Each switch and example, and each verb with each of `arguments`, given and previewed."""
    lines = [
        line
        for command, switch in every_switch()
        if command.name in ("+influence", "+cycle")
        for line in (label(command, switch), *switch.help.examples)
    ]
    ways = ["staff"] if for_staff else ["add", "odds"]
    for verb in config.parts(Chosen)[0].ruleset.verbs:
        if bool(verb.role) == for_staff:
            lines += [f"+influence/{way} {verb.names[0]} {a}" for way in ways for a in arguments]
    return [*lines, "+influence/report 2", "+influence/verify week 1"]


def assert_alike(game, play):
    """`play(eventful)` yields what is seen at each stage. Returns the quiet world's last."""
    played = []
    for eventful in (False, True):
        game.now = START
        with undone():
            played.append(list(play(eventful)))
    for one, other in zip(*played, strict=True):
        assert {key: (one[key], other[key]) for key in one if one[key] != other[key]} == {}
    return played[0][-1]
