import pytest


@pytest.fixture
def scratch_site(tmp_path):
    """An environment in which `pip install` writes to a scratch folder, and needs no index."""
    site = tmp_path / "site"
    return {
        "PIP_TARGET": site,
        "PYTHONPATH": site,
        "PIP_NO_DEPS": "1",
        "PIP_NO_INDEX": "1",
        "PIP_NO_BUILD_ISOLATION": "0",  # pip reads this as the value of build_isolation
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    }
