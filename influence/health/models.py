from django.db import models

from influence.columns import InstantField


class Health(models.Model):
    """One row, which the running game writes and the doctor reads."""

    seen = InstantField(null=True)  # what the clock said when the scheduler last looked
    ticked = InstantField(null=True)  # when the scheduler last finished without a fault
    crashed = InstantField(null=True)  # when the Server last started after a crash
    # The last time that the clock was set back, in case that proves to be the mistake.
    set_back_from = InstantField(null=True)
    set_back_to = InstantField(null=True)
    backup_fault = models.TextField(default="")  # why the latest backup failed, if it did
    backup_fault_told = models.BooleanField(default=True)
