from tests.host.conftest import create_character, play

__all__ = ["create_character", "play"]
