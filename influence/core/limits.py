"""Sizes past which input is refused, never cut. All are set well above real use."""

from influence.errors import Refusal

NAME_LENGTH = 80
TITLE_LENGTH = 120
TEXT_LENGTH = 30_000
ORDER_TEXT_LENGTH = 6_000
LINE_LENGTH = 2 * TEXT_LENGTH  # a whole command, with room for escapes
FORM_LINES = 1_500
FORM_SENTENCES = 1_500
PARAGRAPH_CLAUSES = 400
ITEMS_IN_A_LIST = 100
ORDERS_PER_CYCLE = 60
NOTES_PER_CHARACTER = 500
OPEN_REQUESTS_PER_CHARACTER = 50
DICE_IN_A_POOL = 60
FILE_BYTES = 100_000_000
WEB_REQUEST_BYTES = 25_000_000  # with room for a host's own uploads
YAML_DEPTH = 20
YAML_VALUES = 5_000_000
YAML_REPEATS = 1_000_000  # the values that aliases stand for


def within(text: str, limit: int, what: str) -> str:
    if len(text) > limit:
        raise Refusal(
            f"{what} is {len(text):,} characters long, and the limit is {limit:,}. "
            "Shorten it and try again.",
            code="limit",
        )
    return text


def one_line(text: str, limit: int, what: str) -> str:
    """Checks that a title or name is not blank, is on one line, and is within its limit."""
    text = within(text.strip(), limit, what)
    if not text:
        raise Refusal(f"{what} is blank. Give it a word or two.", code="usage")
    if "\n" in text:
        raise Refusal(f"{what} has a line break in it. Keep it to one line.", code="usage")
    return " ".join(text.split())
