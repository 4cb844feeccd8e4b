"""Each use case of a cycle, once. Permission checks and transactions live here."""
