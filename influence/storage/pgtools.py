"""Running PostgreSQL's own programs, which may be of another release than the server."""

import os
import re
import shutil
import subprocess
from collections.abc import Container, Mapping
from pathlib import Path

from influence.errors import Refusal

Address = Mapping[str, object]  # libpq's connection parameters

_SETTING = re.compile(rb"SET (\w+) = ")
_RESTRICT = re.compile(rb"\\restrict (\w+)")
_END = b"-- PostgreSQL database dump complete"


def dump(address: Address, snapshot: str, path: Path) -> None:
    options = ("--no-owner", "--no-privileges", f"--snapshot={snapshot}", f"--file={path}")
    _run("pg_dump", *_login(address), *options, password=address.get("password"))


def load(address: Address, script: Path, known_settings: Container[str], first: str) -> None:
    """Runs the SQL in `first` and then a dump, in one transaction."""
    portable = script.with_suffix(".portable")
    try:
        _make_portable(script, portable, known_settings)
    except OSError as error:
        raise Refusal(f"Cannot write {portable}: {error.strerror}.") from None
    options = ("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1")
    work = (f"--command={first}", f"--file={portable}")
    _run("psql", *_login(address), *options, *work, password=address.get("password"))
    portable.unlink()


def require_whole(script: Path) -> None:
    """psql would load a dump that ends early, and report no error."""
    with script.open("rb") as file:
        file.seek(max(0, script.stat().st_size - 1000))
        if _END not in file.read():
            raise Refusal("The dump of the database ends early.")


def major_version(program: str) -> int:
    return int(re.findall(r"\d+", _run(program, "--version"))[0])


def _make_portable(script: Path, portable: Path, known_settings: Container[str]) -> None:
    """A newer pg_dump begins with settings and psql commands that older releases reject."""
    with script.open("rb") as lines, portable.open("wb") as out:
        closing = None
        for line in lines:
            if restriction := _RESTRICT.match(line):
                closing = b"\\unrestrict " + restriction[1]
            elif not (setting := _SETTING.match(line)) or setting[1].decode() in known_settings:
                out.write(line)
            if line.startswith(b"CREATE "):
                break  # what follows can hold users' text
        out.writelines(line for line in lines if line.rstrip() != closing)


def _login(address: Address) -> list[str]:
    quoted = {
        key: str(value).replace("\\", "\\\\").replace("'", "\\'")
        for key, value in address.items()
        if key != "password" and value is not None
    }
    conninfo = " ".join(f"{key}='{value}'" for key, value in quoted.items())
    return ["--no-password", f"--dbname={conninfo}"]


def _run(program: str, *arguments: str, password: object = None) -> str:
    if not shutil.which(program):
        raise Refusal(
            f"{program} is not installed. On Debian or Ubuntu: apt install postgresql-client"
        )
    # Other users can read a command line, so the password goes in the environment.
    secret = {"PGPASSWORD": str(password)} if password else {}
    result = subprocess.run(
        [program, *arguments], env=os.environ | secret, capture_output=True, text=True
    )
    if result.returncode:
        # Only the first line, since the rest can quote a row.
        cause = result.stderr.strip().partition("\n")[0]
        raise Refusal(f"{program} failed: {cause}")
    return result.stdout
