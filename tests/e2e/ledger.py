"""Playing a ledger ruleset on a live game."""

import re

from tests.e2e.harness import eventually


def says(client, line):
    """The reply, with wrapping and the gutters of quotations undone."""
    return " ".join(re.sub(r"(?m)^ *> ", "", client.send(line)).split())


def rule(teller, about, answer):
    """Answers the oldest question, which must mention `about`."""
    question = says(teller, "+cycle/next")
    assert about in question
    reply = says(teller, f"+cycle/answer {re.search(r'[?][a-z0-9]{5}', question)[0]}={answer}")
    assert "Answered" in reply
    return reply


def hears(client, words):
    """Waits for the scheduler to tell a client who types nothing."""
    heard = []
    eventually(
        lambda: heard.append(client.read()) or words in " ".join("".join(heard).split()), words
    )
