"""Plays each game on the practice table, and saves the pictures in docs/images."""

import asyncio

from tests.support.browser import DESKTOP, PHONE, Pick, Screen, practice_screen


async def bean(screen: Screen) -> int:
    await screen.type("bean start", name="Goblin ambush")
    await screen.press("Add")
    await screen.submit("Mira, 7, 57, Party\nGuard x3, 3, Party\nGoblin x30, 1")
    await screen.press("Begin")
    screen.dice.load(5, 12, 95, 40, 41, 89, 50, *[33] * 8, 99, 80, *[20] * 8)
    await screen.type("bean kill", who="Goblin", count=8)
    return 1


async def mecha(screen: Screen) -> int:
    await screen.type("mecha start", sides="Federation, Zeon")
    await screen.view_as("Alice")
    await screen.type("mecha join", side="Federation")
    await screen.type("mecha daunt", saves="3x Zaku II 7+", dice="3 5 7")
    return 1


async def authentic(screen: Screen) -> int:
    await screen.type("authentic hire", name="Jarod", kind="follower")
    screen.dice.load(4, 5, 4, 5)
    await screen.type("authentic check", reason="Roughed up a shopkeeper")
    await screen.press("Wait and see")
    await screen.type("authentic check", reason="Broke into a house")
    return 1


async def bmd(screen: Screen) -> int:
    await screen.type("bmd force", name="Recon", resolve=Pick("Bold"), size=2)
    await screen.type("bmd move", force="Recon")
    screen.dice.load(6)
    await screen.press("Rapid 4+ (70%)")
    return 2


async def classic(screen: Screen) -> int:
    await screen.type("classic start", system=Pick("B/X"))
    await screen.type("classic add", name="Gnoll", score=8, count=7, hp=9)
    screen.dice.load(4, 6)
    await screen.type("classic kill", who="Gnoll 7")
    await screen.press("Details")
    return 2


async def main() -> None:
    """Each story returns how many of its last messages to show."""
    for story in (bean, mecha, authentic, bmd, classic):
        async with practice_screen(DESKTOP if story is bean else PHONE, height=3000) as screen:
            await screen.photograph(f"docs/images/{story.__name__}.png", last=await story(screen))


if __name__ == "__main__":
    asyncio.run(main())
