"""Each use case of notes. Permission checks and transactions live here."""
