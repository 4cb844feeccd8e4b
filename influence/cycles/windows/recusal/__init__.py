"""How a storyteller who also plays stands aside from their own character's affairs."""
