import pytest
from hypothesis import HealthCheck, settings

from tests.support.club import open_club

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
async def club(tmp_path):
    async with open_club(tmp_path / "mettle.db") as club:
        yield club
