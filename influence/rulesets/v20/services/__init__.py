"""Each V20 use case, once. Permission checks and transactions live here."""
