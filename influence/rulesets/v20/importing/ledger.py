"""The state of the other rulesets, which the ledger reads and writes."""

from influence import config
from influence.cycles.ledger import state
from influence.errors import Refusal
from influence.rulesets.v20.importing.job import Job
from influence.rulesets.v20.importing.survey import Survey, filled
from influence.text import names


def store(job: Job) -> None:
    games = {game.key: game for game in config.ledger_rulesets()}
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
    dumps = {game.key: filled(**state.dump(game, survey.name)) for game in config.ledger_rulesets()}
    survey.document["state"] = filled(**dumps)
