"""The game's own jobs, boards and notes, as their users type to them."""

import re
from pathlib import Path

from tests.e2e.harness import eventually

_CODE = re.sub(r"(?m)^#.*|\n +", "", Path(__file__).with_suffix(".mush").read_text())


class Systems:
    """A job is known by its number."""

    BOARDS = ("Announcements", "Job Tracker")
    CONTACTS = ("_merit.contacts_(police):2", "_merit.contacts_(gangs):1")

    def __init__(self, game):
        self.game, self.own = game, set()  # the jobs that the system starts with
        self.install()

    def install(self):
        self.game.wizard.does(*filter(None, _CODE.splitlines()))

    def files(self, player, title, text, command="+request"):
        before = self.numbers()
        player.types(f"{command} {title}={text}")
        (job,) = eventually(lambda: self.numbers() - before, "the job")
        return job

    def numbers(self):
        jobs = f"iter(lcon(get({self.game.relay}/JOBS)),last(name(##)))"
        return set(self.game.wizard.thinks(jobs).split())

    def dbref(self, job):
        return self.game.wizard.thinks(f"locate(get({self.game.relay}/JOBS),Job {job},i)")

    def get(self, job, attribute):
        return self.game.wizard.thinks(f"get({self.dbref(job)}/{attribute})")

    def bucket(self, job):
        return self.game.wizard.thinks(f"name(parent({self.dbref(job)}))")

    def comments(self, job):
        names = self.game.wizard.thinks(f"lattr({self.dbref(job)}/COMMENT_*)").split()
        return [" ".join(self.get(job, name).split()) for name in sorted(names)]

    def is_closed(self, job):
        return self.get(job, "GOING") == "1"

    def board(self, reader, name):
        return reader.reads(f"+bbread {name}")

    def adds(self, player, job, text):
        player.types(f"+myjob/add {job}={text}")

    def offers_influence_requests(self):
        """The game has an INFL bucket of its own, which req/influence files into."""
        self.game.wizard.reads("+bucket/create INFL=The game's own.")

    def without_notes(self):
        """Frees the name +note for ours."""
        self.game.wizard.does("@tel [locate(#2,Notes,i)]=me", "@set Notes=NO_COMMAND")

    def writes_note(self, player, category, title, text):
        player.reads(f"+note/add {category}={title}/{text}")
