import pytest

from tests.support.process import TOKEN, hosted


@pytest.fixture
async def bot(tmp_path):
    async with hosted(tmp_path) as bot:
        yield bot
    assert TOKEN not in bot.log
