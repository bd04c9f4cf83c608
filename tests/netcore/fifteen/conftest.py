import pytest


@pytest.fixture(autouse=True, scope="package")
def _scratch_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NETCORE_CACHE", str(tmp_path_factory.mktemp("tables")))
        yield
