"""Timing each case, with the floor timed between every two runs."""

from dataclasses import dataclass
from statistics import median

from benchmarks.cases import Step, Suite
from tests.support.process import Hosted, until
from tests.support.standin import Reply, buttons_of

# Each timed reply follows a few untimed ones. From rest, both bots would mostly measure the machine waking up.
WARM_UPS = 3


@dataclass
class Timing:
    name: str
    size: int
    kind: str  # action, read, autocomplete or heavy
    milliseconds: float
    floor: float

    @property
    def ratio(self) -> float:
        return self.milliseconds / self.floor


class Channel:
    """Plays steps in a new channel, and can take them back."""

    def __init__(self, bot: Hosted) -> None:
        self.bot, self.discord = bot, bot.discord
        self.id = bot.discord.new_id()
        self.name = ""
        self.undoable = 0
        self._last: Reply | None = None

    async def play(self, steps: list[Step], *, warm: bool = False) -> Reply:
        for step in steps:
            for _ in range(WARM_UPS if warm and step is steps[-1] else 0):
                await self.bot.run(1, "roll", dice="d6")
            self._last = reply = await self.discord.send(self._interaction(step), patience=10)
            if reply.title in ("Nothing changed", "Something went wrong"):
                raise AssertionError(f"{self.name}: {reply.text}")
            self.undoable += ("Undo" in reply.buttons) - reply.title.startswith("Undone")
            if "by Round" in reply.text:
                await until(lambda reply=reply: "image" in reply.message["embeds"][0])
        return reply

    async def rewind(self) -> None:
        while self.undoable > 0:
            await self.play([Step("command", "morale undo")])

    def _interaction(self, step: Step) -> dict:
        discord, last = self.discord, self._last.message if self._last else {}
        if step.kind == "import":
            step = Step("command", "morale import", {"file": discord.files["latest"]})
        if step.kind in ("command", "autocomplete"):
            self.name = f"/{step.name}" + (
                f" ({step.options['typing']} autocomplete)" if "typing" in step.options else ""
            )
            return discord.command(self.id, step.name, **step.options)
        if step.kind == "form":
            self.name = f"form {last['custom_id'].split(':')[0]} ({last['title']})"
            return discord.submit(self.id, last, *step.values)
        message = self._board if step.kind == "board" else last
        label = next(label for label in buttons_of(message) if label.startswith(step.name))
        self.name = f"button {buttons_of(message)[label].split(':')[0]} ({step.name})"
        return discord.press(message, label, **step.options)

    async def fetch_board(self) -> None:
        if fights := self.bot.sql(
            "SELECT ruleset FROM encounters WHERE channel_id = ? AND status = 'running'", self.id
        ):
            self._board = dict((await self.bot.run(self.id, f"{fights[0][0]} status")).message)


async def prepared(bot: Hosted, setup: list[Step]) -> Channel:
    channel = Channel(bot)
    for step in setup:
        await channel.play([step])
        if step.name.endswith(" start"):
            await channel.fetch_board()
    await channel.fetch_board()
    channel.undoable = 0
    return channel


async def floor_seconds(floor: Hosted) -> float:
    return [(await floor.run(1, "floor")).seconds for _ in range(WARM_UPS + 1)][-1]


async def time_suite(bot: Hosted, floor: Hosted, suite: Suite, size: int, runs: int) -> list[Timing]:
    shared, timings = await prepared(bot, suite.setup), []
    for group, count in ((suite.cases, runs), (suite.fresh, runs // 3), (suite.heavy, 3)):
        for steps in group:
            ours, floors = [], []
            for _ in range(count):
                bot.discord.skew += 61  # a new minute's ration of exports and charts
                channel = await prepared(bot, steps[:-1]) if group is suite.fresh else shared
                reply = await channel.play(steps[-1:] if group is suite.fresh else steps, warm=True)
                name, changes = (
                    channel.name,
                    bool({"Undo", "Undo more"} & set(reply.buttons)) or " start" in channel.name,
                )
                await shared.rewind()
                ours.append(reply.seconds)
                floors.append(await floor_seconds(floor))
            kind = "action" if changes else "autocomplete" if "autocomplete" in name else "read"
            is_heavy = (
                any(word in name for word in ("export", "import", "download", "forget_")) or "file" in steps[-1].options
            )
            timings.append(
                Timing(name, size, "heavy" if is_heavy else kind, median(ours) * 1000, median(floors) * 1000)
            )
    bot.discord.forget()
    return timings
