"""Gives a running game its past, by copying the rows of its first cycle and its first request."""

import itertools
import sqlite3
import statistics
import timeit
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

_FORTNIGHT = 14 * 24 * 3600 * 10**6
_OPEN_ONE_IN = 10
_OF_CYCLE_1 = "order_id IN (SELECT id FROM influence_order WHERE cycle_id = 1)"


class Archive:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._run = database.execute

    def newest(self, table: str) -> int:
        return int(
            self._run(f"SELECT coalesce(max(rowid), 0) FROM influence_{table}").fetchone()[0]
        )

    def count(self, table: str, where: str = "1") -> int:
        return int(self._run(f"SELECT count(*) FROM influence_{table} WHERE {where}").fetchone()[0])

    def make_all_players(self) -> None:
        """Some came in as NPCs, since Evennia is slow to create logins."""
        self._run("UPDATE influence_character SET npc = 0")

    def add_requests(self, total: int) -> None:
        """Shares copies of the newest request among the players. One in ten stays open."""
        model = self.newest("request")
        owners = self._run("SELECT id, name FROM influence_character WHERE key GLOB 'p[0-9]*'")
        in_turn = itertools.islice(itertools.cycle(owners.fetchall()), total)
        for number, (owner, name) in enumerate(in_turn, model + 1):
            is_open = number % _OPEN_ONE_IN == 0
            state = {} if is_open else {"closed": "created", "status": "'closed'"}
            theirs = {"id": number, "owner_id": owner, "owner_name": f"'{name}'"}
            self._copy("request", f"id = {model}", **theirs, **state)
            self._copy("requestentry", f"request_id = {model}", request_id=number)
            reader = {"character_id": owner, "name": f"'{name}'", "current": int(is_open)}
            self._copy(
                "requestreader", f"request_id = {model} AND party", request_id=number, **reader
            )

    def add_cycles(self, published: int) -> None:
        """Cycle 1 is published, and 2 is open. Afterwards the open one is `published` + 1."""
        self._run("UPDATE influence_result SET owed = 0")
        self._empty(2)
        self._run(f"UPDATE influence_cycle SET number = {published + 1} WHERE number = 2")
        for cycle in range(2, published + 1):
            self._copy("cycle", "number = 1", number=cycle)
            offset = self._copy_orders(cycle, "1", reopened=False)
            self._copy("result", _OF_CYCLE_1, order_id=f"order_id + {offset}")
            for table in ("report", "dossierentry", "harm", "resourcehit", "wound"):
                self._copy(table, "cycle_id = 1", cycle_id=cycle)
            self._run(
                "INSERT INTO influence_auditentry"
                " (at, author_name, kind, text, subject_id, order_id, others)"
                " SELECT 0, 'Staff', 'read', desk_summary, character_id, id, ''"
                f" FROM influence_order WHERE cycle_id = {cycle}"
            )

    def refill(self, but: str = "") -> None:
        """Heals all harm, and has everyone submit cycle 1's orders again."""
        cycle = self.newest("cycle")
        self._run(f"UPDATE influence_harm SET destroyed = 0, starts = 0, ends = {_FORTNIGHT}")
        self._run("UPDATE influence_resourcehit SET at = 0")
        self._run("UPDATE influence_result SET owed = 0 WHERE owed")
        self._empty(cycle)
        others = f"character_id NOT IN (SELECT id FROM influence_character WHERE name = '{but}')"
        self._copy_orders(cycle, others, reopened=True)

    def withdraw_all(self) -> None:
        """Leaves the open cycle's orders written, but never submitted, and so never ruled on."""
        cycle = self.newest("cycle")
        self._run(f"DELETE FROM influence_submission WHERE cycle_id = {cycle}")
        self._run(f"UPDATE influence_order SET ruled = NULL WHERE cycle_id = {cycle}")

    def forget_calendar(self) -> None:
        """The only way back to a game that +cycle/open applies to. Nothing else works after it."""
        self._run("DELETE FROM influence_cycle")

    def _copy_orders(self, cycle: int, whose: str, *, reopened: bool) -> int:
        """Returns what was added to the orders' keys."""
        where = f"cycle_id = 1 AND {whose}"
        orders, requests = self._last_key("order"), self._last_key("request")
        self._copy("order", where, cycle_id=cycle, id=f"id + {orders}")
        self._copy("topic", where, cycle_id=cycle, order_id=f"order_id + {orders}")
        filed = f"IN (SELECT request_id FROM influence_submission WHERE {where})"
        state = {"closed": "NULL", "status": "'new'"} if reopened else {}
        moved = f"request_id + {requests}"
        self._copy("request", f"id {filed}", id=f"id + {requests}", **state)
        self._copy("requestreader", f"request_id {filed}", request_id=moved, current=int(reopened))
        self._copy("submission", where, cycle_id=cycle, request_id=moved)
        return orders

    def _last_key(self, table: str) -> int:
        """Counts rows that have since been deleted, whose keys others may still name."""
        sequence = f"SELECT seq FROM sqlite_sequence WHERE name = 'influence_{table}'"
        return int(self._run(sequence).fetchone()[0])

    def _empty(self, cycle: int) -> None:
        for table in ("order", "topic", "submission"):
            self._run(f"DELETE FROM influence_{table} WHERE cycle_id = {cycle}")

    def _copy(self, table: str, where: str, /, **changes: object) -> None:
        """Each change is an SQL expression."""
        columns = [row[1] for row in self._run(f"PRAGMA table_info(influence_{table})")]
        values = {f'"{name}"': changes.get(name, f'"{name}"') for name in columns}
        if "id" not in changes:
            values.pop('"id"', None)
        self._run(
            f"INSERT INTO influence_{table} ({', '.join(values)})"
            f" SELECT {', '.join(map(str, values.values()))} FROM influence_{table} WHERE {where}"
        )


@contextmanager
def opened(folder: Path) -> Iterator[Archive]:
    with closing(sqlite3.connect(folder / "game.sqlite3", timeout=60)) as database, database:
        database.execute("BEGIN IMMEDIATE")
        yield Archive(database)


def commit_ms(folder: Path) -> float:
    """What the disk takes for one durable commit of one row: the least that any write costs."""
    with closing(sqlite3.connect(folder / "scratch.sqlite3", isolation_level=None)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE scratch (one)"
        )
        insert = partial(database.execute, "INSERT INTO scratch VALUES (1)")
        return 1000 * statistics.median(timeit.repeat(insert, number=1, repeat=100))
