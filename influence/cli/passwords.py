"""Passwords that can be typed at Evennia's login screen."""

import secrets

from influence.errors import Refusal

# No characters that are easily mistaken for each other.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def invent() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(3))


def check(password: str) -> None:
    is_trimmed = password and password == password.strip()
    if not is_trimmed or '"' in password or not password.isprintable():
        raise Refusal(
            "That password could not be typed at the login screen. "
            "Choose one that is not blank, with no double quote and no space at either end."
        )
