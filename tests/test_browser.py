"""The practice table, in a real browser."""

import pytest

from tests.support.browser import practice_screen


@pytest.mark.browser
async def test_type_a_command_press_a_button_and_read_the_result():
    async with practice_screen() as screen:
        await screen.type("mecha start", sides="Federation, Zeon")
        await screen.press("Daunt")
        await screen.submit("3x Zaku II 7+", "Federation", "3 5 7")
        await screen.view_as("Alice")
        await screen.shows("Federation gains [M+2]")
        assert "Federation: 2 Momentum" in await screen.messages.first.inner_text()
