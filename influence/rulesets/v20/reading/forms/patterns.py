"""What the patterns that read loose text have in common."""

import re

WORD = re.compile(r"[^\W_]+")
NEAR = 120  # characters either side of a name that can say what it is doing there


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)
