"""The command tree as a whole: Discord's limits, registration, DMs and help."""

from pathlib import Path

import pytest

from scripts.command_reference import reference
from tests.support.club import Card

NO_SETUP = [
    ("roll", {"dice": "2d6"}),
    ("bean check", {"morale": -47, "count": 3}),
    ("mecha trust", {"target": "5+"}),
    ("mecha daunt", {"saves": "3x7"}),
    ("authentic check", {"morale": 9}),
    ("authentic combat", {"morale": 9}),
    ("bmd move", {"stance": "Rapid"}),
    ("bmd check", {"kind": "coordination", "bonus": 3}),
    ("classic check", {"score": 8, "system": "bx"}),
]
NEEDS_A_SERVER = [
    ("bean start", {}),
    ("bean next", {}),
    ("bean character", {"name": "Mira", "level": 1}),
    ("authentic hire", {"name": "Jarod"}),
    ("authentic roster", {}),
    ("bmd force", {"name": "Recon"}),
    ("classic start", {"system": "bx"}),
    *((f"morale {name}", {}) for name in ("undo", "end", "gm", "campaign", "settings", "export")),
]


def texts(node):
    yield from (str(node[key]) for key in ("name", "description", "value") if key in node)
    for child in [*node.get("options", []), *node.get("choices", [])]:
        yield from texts(child)


async def test_every_command_fits_discord_and_explains_itself(club):
    tree = club.env.bot.tree
    for top in tree.get_commands():
        payload = top.to_dict(tree)
        assert sum(map(len, texts(payload))) <= 8000
        assert len(payload.get("options", [])) <= 25
        assert (payload["contexts"], payload["integration_types"]) == ([0, 1, 2], [0, 1])
        # discord.py cuts a description short, or makes one up, with an ellipsis.
        assert not [text for text in texts(payload) if text.endswith("…") or len(text) > 100]


async def test_the_command_reference_is_current(club):
    page = Path(__file__).parents[2] / "docs" / "commands.md"
    assert page.read_text(encoding="utf-8") == reference(club.env.bot.tree), "run: make docs"


async def test_commands_are_registered_only_when_they_change(club):
    def registrations():
        return [request.path.count("guilds") for request in club.env.http_requests if request.method == "PUT"]

    await club.restart()
    assert registrations() == [0]
    await club.restart(guild_id=0)
    assert registrations() == [0], "0 names no server"
    await club.restart(guild_id=club.guild.id)
    assert registrations() == [0, 1, 0], "moved to one server, and withdrawn from everywhere else"
    assert (await club.gm("roll", dice="1d1")).title == "Rolled 1"


async def test_rolls_with_no_setup_work_in_a_dm_and_can_be_secret(club):
    for command, options in NO_SETUP:
        assert not Card((await club.alice.member.user.slash(command, **options)).response.message).title.startswith(
            ("Nothing", "Something")
        )
        secret = await club.alice(command, **options, secret=True)
        assert secret.private
        assert (await club.alice.press(secret, "Reveal")).title == club.public()[-1].title


@pytest.mark.parametrize(("command", "options"), NEEDS_A_SERVER)
async def test_in_a_dm_the_rest_say_that_they_need_a_server(club, command, options):
    assert "needs a server" in Card((await club.alice.member.user.slash(command, **options)).response.message)


async def test_help_has_a_page_for_each_ruleset_and_names_only_real_commands(club):
    first = await club.alice("morale help")
    games = ["Bean Me!", "MechaStellar", "Authentic D&D", "BMD", "Classic games"]
    assert [label for label in first.buttons if label in games] == games
    real = {command.qualified_name for command in club.env.bot.tree.walk_commands()}
    for label in games:
        page = await club.alice.press(await club.alice("morale help"), label)
        assert {"What the game says", "How we read it", "What the source doesn't cover"} <= set(page.lines)
        named = [
            " ".join(w for w in code.split() if ":" not in w) for code in page.text.split("`")[1::2] if code[0] == "/"
        ]
        assert all(" ".join(name[1:].split()[:2]) in real for name in named)
    assert "stops before its combat rules" in await club.alice("morale help", ruleset="bmd")
