from tests.fifteen.conftest import _scratch_cache  # noqa: F401
