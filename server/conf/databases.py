"""Django's settings for each kind of database."""

from pathlib import Path

from influence.errors import Refusal


def sqlite(path: Path) -> dict[str, object]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            # Take the write lock first: upgrading a read lock fails at once instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }


def postgresql(address: str) -> dict[str, object]:
    try:
        import psycopg
    except ImportError:
        raise Refusal(
            "INFLUENCE_POSTGRESQL needs psycopg and PostgreSQL's client. Install both: "
            "pip install 'evennia-influence[postgresql]', and apt install postgresql-client"
        ) from None
    try:
        options = psycopg.conninfo.conninfo_to_dict(address)
        name = options.pop("dbname")
    except (psycopg.Error, KeyError):
        # The message leaves out the address, which may hold a password.
        raise Refusal(
            'Write INFLUENCE_POSTGRESQL like "postgresql://user:password@localhost/database".'
        ) from None
    # The game's thread reconnects, and must not wait minutes for a server that is unreachable.
    options.setdefault("connect_timeout", 5)
    return {"ENGINE": "django.db.backends.postgresql", "NAME": name, "OPTIONS": options}
