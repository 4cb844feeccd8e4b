from tests.outside.wired import outside  # noqa: F401
