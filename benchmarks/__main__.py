"""Prints the figures, worst first."""

import argparse
import asyncio
import platform
from pathlib import Path
from random import randrange
from statistics import median
from tempfile import TemporaryDirectory

from discord import app_commands

from benchmarks import load
from benchmarks.cases import SUITES
from benchmarks.replies import Timing, time_suite
from bot.client import Mettle
from cogs import COGS
from tests.support.process import Hosted, hosted

GOALS = {10: 2, 100: 4, 500: 15}
AUTOCOMPLETE_GOAL = 3
# Page buttons that only draw again what a timed command draws.
REDRAWS = {"bean.party", "authentic.roster", "morale.recap"}


def goal(timing: Timing) -> int:
    return AUTOCOMPLETE_GOAL if timing.kind == "autocomplete" else GOALS[timing.size]


async def untimed(timings: list[Timing]) -> set[str]:
    bot = Mettle(COGS, Path("never-opened.db"))
    for cog in COGS:
        await bot.add_cog(cog(bot))
    commands = {f"/{c.qualified_name}" for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command)}
    timed = {t.name if t.name.startswith("/") else t.name.split()[1] for t in timings}
    return (commands | set(bot.buttons)) - timed - REDRAWS


def report(timings: list[Timing]) -> None:
    print("| reply | size | kind | ms | × floor | goal |\n|---|---|---|---|---|---|")
    for t in sorted(timings, key=lambda t: (t.kind == "heavy", -t.ratio / goal(t))):
        aim = "" if t.kind == "heavy" else goal(t)
        print(f"| {t.name} | {t.size} | {t.kind} | {t.milliseconds:.2f} | {t.ratio:.1f} | {aim} |")
    print(f"\nThe floor's median: {median(t.floor for t in timings):.2f} ms")
    for kind in ("action", "read", "autocomplete"):
        for size in GOALS:
            if group := [t for t in timings if (t.kind, t.size) == (kind, size)]:
                worst, met = max(group, key=lambda t: t.ratio), sum(t.ratio <= goal(t) for t in group)
                print(
                    f"{kind} at {size}: median {median(t.ratio for t in group):.1f}×, {met} of {len(group)} within "
                    f"{goal(worst)}×, worst {worst.ratio:.1f}× ({worst.name})"
                )


async def under_load(folder: Path, floor: Hosted, seed: int) -> None:
    async with hosted(folder / "busy") as bot:
        ours, floors = await load.throughput(bot, floor, seed)
        print(f"Throughput: {ours:.0f} a second, the floor {floors:.0f}: {ours / floors:.2f}×")
    async with hosted(folder / "large") as large, hosted(folder / "empty") as empty:
        ratio = await load.large_against_empty(large, empty, seed)
        print(
            f"A large database: {ratio:.2f}× an empty one, "
            f"at most {large.mebibytes():.0f} MiB (the floor {floor.mebibytes():.0f})"
        )
        for size in GOALS:
            print(f"Stored for each action at {size}: {await load.bytes_per_action(empty, seed, size):.0f} bytes")
        seconds = await load.beside_heavy_jobs(empty, seed)
        print(
            f"Beside the largest import, export and chart: median {median(seconds) * 1000:.1f} ms, "
            f"worst {max(seconds) * 1000:.0f} ms, at most {empty.mebibytes():.0f} MiB"
        )


async def main(arguments: argparse.Namespace) -> None:
    print(f"Seed {arguments.seed}, Python {platform.python_version()}, {platform.machine()}\n")
    with TemporaryDirectory() as name:
        folder = Path(name)
        async with hosted(folder / "floor", "benchmarks.floor:main") as floor:
            if suites := [suite for suite in SUITES if arguments.only in (None, suite.__name__)]:
                async with hosted(folder / "mettle") as bot:
                    timings = [
                        timing
                        for suite in suites
                        for size in arguments.sizes
                        for timing in await time_suite(bot, floor, suite(size, arguments.seed), size, arguments.runs)
                    ]
                    report(timings)
                    print(f"After all of these: at most {bot.mebibytes():.0f} MiB")
                if not arguments.only and (missing := await untimed(timings)):
                    raise SystemExit(f"Not timed: {sorted(missing)}")
            if arguments.only in (None, "load"):
                await under_load(folder, floor, arguments.seed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--seed", type=int, default=randrange(10**6), help="of the names and numbers (default: a new one)"
    )
    parser.add_argument("--runs", type=int, default=21, help="of each case")
    parser.add_argument("--sizes", type=int, nargs="+", choices=GOALS, default=list(GOALS))
    parser.add_argument("--only", choices=[*(suite.__name__ for suite in SUITES), "load"])
    asyncio.run(main(parser.parse_args()))
