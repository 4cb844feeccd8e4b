"""The weekly batch. Everyone rolls before anything lands, so the order of typing is no matter."""

from collections import Counter
from dataclasses import replace

from influence.cycles.seam import Person, Row
from influence.rulesets.periphery.rules import (
    attacks,
    endings,
    events,
    holdings,
    review,
    rolls,
    upkeep,
)
from influence.rulesets.periphery.rules.reports import Reports
from influence.rulesets.periphery.rules.state import RULESET, Action, Event, Periphery, Standing


@RULESET.every("week")
def week(turn: Periphery) -> None:
    Week(turn).run()


class Week:
    def __init__(self, turn: Periphery) -> None:
        self.turn, self.reports = turn, Reports(turn)
        self.push = Counter[str]()  # Boost successes less Block successes, by Event
        self.pushers: list[Action] = []
        self.blows: list[attacks.Blow] = []
        self.harvest: list[tuple[Action, int]] = []

    def run(self) -> None:
        turn = self.turn
        self._enrol_imported_actions()
        self._end_mooted_attacks()
        busy = [p for p in dict.fromkeys(a.character for a in turn.all(Action)) if turn.in_play(p)]
        penalties = {person: rolls.fix_penalty(turn, person) for person in busy}
        for person, penalty in penalties.items():
            self._gather(person, penalty)
        for person, penalty in penalties.items():
            for action in self._active(person):
                self._act(action, penalty)
        self._move_events()
        attacks.land(turn, self.reports, self.blows, self.push)
        for standing in turn.all(Standing) if upkeep.is_due(turn) else ():
            if turn.in_play(standing.character):
                upkeep.maintain(turn, self.reports, standing)
        for action, grown in self.harvest:
            holdings.gain(turn, action.character, action.aim, grown)
        self._free_points()
        self.reports.tell()

    def _enrol_imported_actions(self) -> None:
        """A world file need not spell out an attack's Event, or who is in an Event's circle."""
        for action in self.turn.all(Action):
            event = events.get(self.turn, action.event)
            outside = action.character not in event.circle if event else action.target
            if outside and action.state == "running":
                review.start(self.turn, action)

    def _end_mooted_attacks(self) -> None:
        for event in self.turn.all(Event):
            if event.target:
                endings.fade(self.turn, self.reports, event)

    def _active(self, person: Person) -> list[Action]:
        running = (each for each in self.turn.all(Action, person) if each.state == "running")
        return [each for each in running if not each.stale and rolls.counts(self.turn, each)]

    def _gather(self, person: Person, penalty: int) -> None:
        """Retasking changes two actions, so each is read afresh."""
        for number in [each.number for each in self._active(person) if each.moving]:
            if action := self.turn.get(Action, person, number):
                self._retask(action, penalty)
        for action in self._active(person):
            if action.mobilised < action.wanted:
                self._mobilise(action, penalty)

    def _retask(self, action: Action, penalty: int) -> None:
        turn = self.turn
        source = turn.get(Action, action.character, action.source)
        if source is None or not source.mobilised:
            return
        pool = rolls.mobilising(turn, action, penalty + turn.rules.difficulty.retask)
        roll = rolls.roll_for(turn, action, "retask", pool)
        moved = min(max(0, roll.score), action.moving, source.mobilised)
        left = min(action.moving, source.wanted) - moved
        turn.put(replace(_shifted(action, moved), moving=left, source=action.source if left else 0))
        holdings.keep(turn, _shifted(source, -moved))
        outcome = f"{moved} moved from action {source.number}"
        self.reports.on(action, Row("Retask", f"{rolls.told(roll)}; {outcome}"))

    def _mobilise(self, action: Action, penalty: int) -> None:
        pool = rolls.mobilising(self.turn, action, penalty)
        roll = rolls.roll_for(self.turn, action, "mobilise", pool)
        ready = min(action.wanted, action.mobilised + max(0, roll.score))
        self.turn.put(replace(action, mobilised=ready))
        outcome = f"{ready} of {action.wanted} ready"
        self.reports.on(action, Row("Mobilise", f"{rolls.told(roll)}; {outcome}"))

    def _act(self, action: Action, penalty: int) -> None:
        turn = self.turn
        if not action.mobilised:
            return
        if action.target:
            self.blows += attacks.strike(turn, self.reports, action, penalty)
            return
        roll = rolls.roll_for(turn, action, action.verb, rolls.acting(turn, action, penalty))
        self.reports.on(action, Row("Roll", rolls.told(roll)))
        if action.verb == "cultivate":
            self._bank(action, max(0, roll.score))
        else:
            self.push[action.event] += max(0, roll.score) * (1 if action.verb == "boost" else -1)
            self.pushers.append(action)

    def _bank(self, action: Action, successes: int) -> None:
        price = self.turn.rules.successes_per_point
        grown, banked = divmod(action.banked + successes, price)
        self.turn.put(replace(action, banked=banked))
        if grown:
            self.harvest.append((action, grown))
            self.reports.on(
                action, Row("Gained", f"{holdings.points(grown)} of {action.aim}", "good")
            )
        self.reports.on(action, Row("Banked", f"{banked} of {price} towards the next point"))

    def _move_events(self) -> None:
        standings = {}
        for event in self.turn.all(Event):
            if event.state == "open" and not event.target:
                after = endings.advance(self.turn, event, self.push[event.ref])
                due = ". It awaits its ending." if after.state == "due" else ""
                standings[event.ref] = (
                    f"{after.progress} of {after.goal} (was {event.progress}){due}"
                )
        for action in self.pushers:
            if action.event in standings:
                self.reports.on(action, Row("Event", standings[action.event]))

    def _free_points(self) -> None:
        turn = self.turn
        for action in turn.all(Action):
            event = events.get(turn, action.event)
            if action.state == "spent":
                holdings.end(turn, action)
            elif action.event and (event is None or event.state == "over"):
                self.reports.on(action, Row("Ended", "Its Event is over. Its points are free."))
                holdings.end(turn, action)
            elif action.stale and turn.in_play(action.character):
                self.reports.on(action, Row("Stale", "It waits for a fresh Frame.", "warn"))
        for action in turn.all(Action):
            if action.state == "paused":
                upkeep.resume(turn, self.reports, action)


def _shifted(action: Action, points: int) -> Action:
    return replace(action, wanted=action.wanted + points, mobilised=action.mobilised + points)
