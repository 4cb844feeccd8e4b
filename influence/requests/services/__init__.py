"""Each use case of requests. Permission checks and transactions live here."""
