"""The state of the ledger's rulesets."""

from influence.core import config
from influence.cycles.ledger import state
from influence.cycles.ledger.rulesets import Chosen
from influence.errors import Refusal
from influence.text import names
from influence.worldfile.job import Job
from influence.worldfile.survey import Survey, filled


def store(job: Job) -> None:
    games = {game.key: game for game in config.parts(Chosen)}
    people = {name: job.person(name) for name in job.file.document.characters}
    listed = {names.fold(key): data for key, data in job.file.document.state.items()}
    for key in listed.keys() - games.keys():
        job.faults.note(f"state/{key}", [f"this game does not use {key}. Add it to its rulesets."])
    for key, game in games.items():
        try:
            changes = state.read(game, listed.get(key), people, job.file.source)
        except Refusal as refusal:
            for fault in refusal.faults:
                where, _, problem = fault.partition(": ")
                job.faults.note(where, [problem])
        else:
            if changed := state.store(game, changes, job.now, job.seed):
                job.changed(game.ruleset.title, changed)
                job.faults.note(f"state/{key}", state.faults(game, job.now))


def describe(survey: Survey) -> None:
    dumps = {game.key: filled(**state.dump(game, survey.name)) for game in config.parts(Chosen)}
    survey.document["state"] = filled(**dumps)
