from tests.bot.relay import relay

__all__ = ["relay"]
