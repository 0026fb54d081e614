"""Checks that everything has a case, and prints the figures, worst first."""

import argparse
import asyncio
import platform
import time
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from random import randrange
from tempfile import TemporaryDirectory

from benchmarks import coverage, load, neighbours, report, stages
from benchmarks.cases import suites
from benchmarks.replies import GOALS, Timing, time_suite
from bot.client import Mettle
from bot.views.kit.wording import alike
from tests.support.process import Hosted, hosted

PARTS = ("coverage", "replies", "load", "neighbours")


async def check_coverage(mettle: Mettle, folder: Path, seed: int) -> None:
    if missing := await coverage.untimed(mettle, folder, suites(coverage.SIZE, seed, coverage.suggesting(mettle))):
        raise SystemExit("\n".join(["These have no case that works:", *sorted(missing)]))
    print("Every command, suggestion, action, screen and errand has a case.")


async def time_replies(mettle: Mettle, folder: Path, floor: Hosted, arguments: argparse.Namespace) -> None:
    async def time_size(bot: Hosted, size: int, is_wanted: Callable[[str], bool]) -> list[Timing]:
        return [
            timing
            for suite in suites(size, arguments.seed, coverage.suggesting(mettle))
            for timing in await time_suite(bot, floor, suite, size, arguments.runs, is_wanted)
        ]

    async with hosted(folder / "replies") as bot:
        timings = [t for size in arguments.sizes for t in await time_size(bot, size, lambda n: arguments.matching in n)]
        report.replies(timings)
        print(f"\nPeak memory after all of these: {bot.mebibytes():.0f} MiB (goal: 100)")
    if missed := [timing for timing in timings if timing.is_missed]:
        async with hosted(folder / "stages", "benchmarks.stopwatch:main") as bot:
            replayed = []
            for size, some in alike(missed, lambda timing: timing.size).items():
                replayed += await time_size(bot, size, {timing.name for timing in some}.__contains__)
            report.stages(await stages.break_down(bot, missed, replayed))


async def under_load(folder: Path, floor: Hosted, seed: int) -> AsyncIterator[tuple[str, str, str]]:
    async with hosted(folder / "busy") as bot:
        ours, floors = await load.throughput(bot, floor, seed)
        result = f"{ours:,.0f} actions a second: {ours / floors:.2f} of the floor's"
        yield f"Throughput, {load.BUSY_CHANNELS} busy channels", result, "0.5"
    async with hosted(folder / "large") as large, hosted(folder / "empty") as empty:
        ratio = await load.large_against_empty(large, empty, seed)
        stored = f"{load.FIGHTS:,} fights and {load.LOG_ENTRIES:,} log entries"
        yield f"A reply with {stored} stored", f"{ratio:.2f}× that with none", "1.2×"
        measure = f"Peak memory with that database (the floor takes {floor.mebibytes():.0f} MiB)"
        yield measure, f"{large.mebibytes():.0f} MiB", "100 MiB"
        for action, ratio in (await load.with_a_book_against_none(empty, seed)).items():
            yield f"With 3,000 monsters saved: {action}", f"{ratio:.2f}× that with none", "1.2×"
        sizes = [f"{await load.bytes_per_action(empty, seed, size):,.0f}" for size in GOALS]
        measure = f"Stored for an action that moves a whole side, at {' · '.join(map(str, GOALS))} creatures"
        yield measure, f"{' · '.join(sizes)} bytes", ""


async def strain_neighbours(mettle: Mettle, folder: Path, arguments: argparse.Namespace) -> None:
    async with hosted(folder) as bot:
        other_table = await load.fight(bot, arguments.seed)
        strains = [
            strain
            for scenario, steps in neighbours.scenarios(mettle, arguments.seed)
            if arguments.matching in scenario
            async for strain in neighbours.strains(bot, scenario, steps, other_table)
        ]
        report.neighbours(strains)


async def main(arguments: argparse.Namespace) -> None:
    print(f"Seed {arguments.seed}, Python {platform.python_version()}, {platform.machine()}\n")
    began, mettle = time.monotonic(), await coverage.unopened_bot()
    with TemporaryDirectory() as name:
        folder = Path(name)
        if "coverage" in arguments.only:
            await check_coverage(mettle, folder / "coverage", arguments.seed)
        async with hosted(folder / "floor", "benchmarks.floor:main") as floor:
            if "replies" in arguments.only:
                await time_replies(mettle, folder, floor, arguments)
            if "load" in arguments.only:
                rows = [row async for row in under_load(folder, floor, arguments.seed)]
                report.table("Load", ["measure", "result", "goal"], rows)
        if "neighbours" in arguments.only:
            await strain_neighbours(mettle, folder / "neighbours", arguments)
    print(f"\nThe run took {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--seed", type=int, default=randrange(10**6), help="of the names and numbers (default: a new one)"
    )
    parser.add_argument("--runs", type=int, default=11, help="of each case")
    parser.add_argument("--sizes", type=int, nargs="+", choices=GOALS, default=list(GOALS))
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--matching", default="", help="only the cases or scenarios whose names hold this text")
    asyncio.run(main(parser.parse_args()))
