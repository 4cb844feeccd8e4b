"""One connection's conversation with the relay, from its hello on. It knows nothing of sockets."""

from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime
from threading import Event

from influence.bot import answering, board, jobs, mail, post, roster, sheets, unsettled, wire
from influence.bot.census import Census
from influence.bot.inbox import Inbox
from influence.bot.models import SoftcodePlayer
from influence.bot.options import Options
from influence.bot.quota import Quota
from influence.core import clock
from influence.cycles import engines, failures
from influence.health import upkeep

NEVER = datetime(2000, 1, 1, tzinfo=UTC)
_SCAN_EVERY_SECONDS = 600
_NEWS_SECONDS = 0.1  # of each poll, so that no reply waits long behind a crowd's notices
_MOST_UNACKNOWLEDGED = 5  # a pasted line has no reply to carry its acknowledgement


class Session:
    """`heard_until` is the moment up to which every typed line has been carried out."""

    def __init__(
        self,
        hello: wire.Hello,
        options: Options,
        send: Callable[[str], None],
        timer: Callable[[], float],
    ) -> None:
        self.heard_until = NEVER
        self.has_news = True  # there may be notices, jobs, posts or mail to send
        self._options, self._send, self._timer = options, send, timer
        self._quota = Quota(options.quota_burst, options.quota_per_second, timer)
        self._asks: deque[str] = deque(
            [wire.use(options.notes, options.sheets, options.longest_silence, sheets.traits())]
        )
        self._census = Census(self._asks.append)

        self._inbox = Inbox(hello, timer)
        self._acknowledged = hello.acknowledged
        self._last_letter = 0
        self._arrived: list[str] = []
        self._readers: list[SoftcodePlayer] = []  # who are still to be given their notices

        self._pinged: tuple[datetime, float] | None = None
        # The relay's newest number at some moment: with that handled, the moment is heard.
        self._mark: tuple[int, datetime] | None = None
        self._next_beat = self._last_heard = timer()
        self._next_scan = 0.0
        self._awaits_sheets = False
        self._catching_up: list[tuple[datetime, Event]] = []

        post.resume(hello.last_letter, {player.objid for player in roster.at(hello.online)})
        self._read_sheets_first()
        self._flush()

    @property
    def is_stalled(self) -> bool:
        """Whether the relay has been silent too long, as a halted one is."""
        allowed = self._options.heartbeat_seconds + self._options.patience_seconds
        return self._timer() - self._last_heard > allowed

    def hear(self, message: wire.Message) -> None:
        # Anyone can ring the bell, and heartbeats must not hide a scan that will never end.
        if isinstance(message, wire.Bell):
            self._inbox.ring()
            self._flush()
            return
        if not (isinstance(message, wire.Pong) and self._census.is_reading):
            self._last_heard = self._timer()
        match message:
            case wire.Request():
                self._inbox.add(message)
            case wire.Pulled(newest):
                self._inbox.end_pull(newest)
            case wire.Pong():
                self._take_pong(message)
            case wire.Receipt(token, delivered=True):
                self._arrived.append(token)
                return
            case wire.Receipt(token):
                if objid := post.hold(token):
                    self._census.online.discard(wire.dbref(objid))
            case wire.Profile() | wire.Sheet() | wire.Notebook() | wire.Note():
                self._census.hear(message)
                return  # more is on its way, so the work can wait for that
            case _:
                self._census.hear(message)
        self._work()
        self._say_when_caught_up()
        self._flush()

    def poll(self) -> None:
        """Call it a few times a second."""
        self.save_receipts()
        if self._timer() >= self._next_scan and self._quota.has_spare:
            self._scan()
            post.prune(clock.now())
        self._flush()
        enough = self._timer() + _NEWS_SECONDS
        while self.has_news and self._quota.has_spare and self._timer() < enough:
            now = clock.now()
            self.has_news = (
                self._forward_notices()
                or jobs.keep_up(now)
                or board.post_one(self._options.board, now)
                or mail.send_one(now)
            )
            self._flush()

    def catch_up(self, dbref: int | None) -> Event:
        """Returns an event that is set once all lines typed by now are done.

        That player's sheet is read again first, or with no dbref, everyone's.
        """
        if dbref is None:
            self._scan()
        else:
            self._census.look_at(frozenset([dbref]))
        done = Event()
        self._catching_up.append((clock.now(), done))
        self._flush()
        return done

    def save_receipts(self) -> None:
        if self._arrived:
            post.arrived(self._arrived)
            self._arrived.clear()

    def _take_pong(self, pong: wire.Pong) -> None:
        if self._pinged:
            (moment, timed), self._pinged = self._pinged, None
            self._mark = self._mark or (pong.newest, moment)
            self._inbox.take_pong(pong, timed)
        self._census.count(pong.online)
        self.has_news = True

    def _work(self) -> None:
        """Carries out lines in the order typed, each against the calendar as it then stood."""
        if self._awaits_sheets and self._census.is_reading:
            return
        fresh, self._awaits_sheets = self._awaits_sheets, False
        try:
            while self._reach_mark(fresh) or self._answer_next(fresh):
                pass
        except sheets.StaleSheetsError:
            self._read_sheets_first()

    def _reach_mark(self, fresh: bool) -> bool:
        if self._mark is None or self._inbox.handled < self._mark[0]:
            return False
        self._advance_to(self._mark[1], fresh)
        self._mark = None
        return True

    def _answer_next(self, fresh: bool) -> bool:
        if not (next_up := self._inbox.next_up()):
            return False
        request, typed_at = next_up
        if self._census.awaits_notes_of(request.objid):
            return False
        if not fresh and answering.may_roll(request):
            raise sheets.StaleSheetsError
        if request.kind != "damaged":  # whose time is unknown
            self._advance_to(typed_at, fresh)
            typed_at = self.heard_until
        answering.answer(request, typed_at, late=self._inbox.was_queued(request))
        self._inbox.done(post.newest_id())
        self.has_news = True
        self._flush()
        return True

    def _advance_to(self, moment: datetime, fresh: bool) -> None:
        self.heard_until = min(max(self.heard_until, moment), clock.now())
        try:
            unsettled.refer_due(self.heard_until)
            with upkeep.around_a_tick(), sheets.unless_fresh(fresh):
                engines.tick(self.heard_until)
        except sheets.StaleSheetsError:
            raise
        except Exception as error:
            failures.report(error, self.heard_until)

    def _read_sheets_first(self) -> None:
        self._awaits_sheets = True
        self._scan()

    def _scan(self) -> None:
        self._next_scan = self._timer() + _SCAN_EVERY_SECONDS
        self._census.scan()

    def _say_when_caught_up(self) -> None:
        if self._census.is_reading or self._mark:
            return
        while self._catching_up and self._catching_up[0][0] <= self.heard_until:
            self._catching_up.pop(0)[1].set()
        if self._catching_up:
            self._next_beat = self._timer()

    def _forward_notices(self) -> bool:
        """Forwards one reader's notices, and returns whether there were any."""
        self._readers = self._readers or post.with_notices(self._census.online)
        if not self._readers:
            return False
        post.forward_notices(self._readers.pop(), clock.now())
        return True

    def _flush(self) -> None:
        while self._quota.left >= 1 and (command := self._next_command()):
            self._quota.spend()
            self._send(command)

    def _next_command(self) -> str | None:
        if self._asks:
            return self._asks.popleft()
        if self._pinged is None and self._timer() >= self._next_beat:
            return self._ping()
        if letter := post.next_after(self._last_letter):
            self._last_letter = letter.pk
            return post.command(letter, self._acknowledge())
        if self._inbox.wants_pull():
            return self._inbox.pull(self._acknowledge())
        unacknowledged = self._inbox.answered(self._last_letter) - self._acknowledged
        if self._pinged is None and unacknowledged >= _MOST_UNACKNOWLEDGED:
            return self._ping()
        return None

    def _ping(self) -> str:
        self._next_beat = self._timer() + self._options.heartbeat_seconds
        self._pinged = clock.now(), self._timer()
        return wire.ping(self._acknowledge())

    def _acknowledge(self) -> int:
        self._acknowledged = self._inbox.answered(self._last_letter)
        return self._acknowledged
