"""What can happen to a character, for the features that must follow it. `install.py` connects them.

Unlike `influence.signals`, these are sent inside the transaction, so all changes commit together.
The sender is the Character, as it now is.
"""

from django.dispatch import Signal

# Has `old`, and `byline`: the old name again, or None if someone else has had it too.
renamed = Signal()
demoted = Signal()  # they are no longer a storyteller
left = Signal()  # they were deleted or retired
