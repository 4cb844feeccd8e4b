"""Helpers for any ruleset on the ledger."""

import re


def question(person, about=""):
    """The tag of the oldest question on the desk that mentions `about`."""
    from influence.cycles.ledger import questions

    return next(
        f"?{row.tag}" for row in questions.on_the_desk(person.actor) if about in row.question
    )


def settle(person, about, answer):
    return person.does(f"+cycle/answer {question(person, about)}={answer}")


def latest(person):
    """The last entry of someone's report, unwrapped."""
    entries = re.split(r"(?m)^-- ", person.sees("+influence/report"))
    return " ".join(entries[-1].split())
