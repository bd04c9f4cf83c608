from tests.packs.conftest import cli  # noqa: F401
