"""The figures as Markdown tables, worst first."""

from collections.abc import Iterable
from statistics import mean, median
from typing import get_args

from benchmarks.neighbours import Strain
from benchmarks.replies import GOALS, Kind, Timing
from benchmarks.stages import STAGES, Breakdown
from bot.views.kit.wording import alike


def table(title: str, headings: list[str], rows: Iterable[Iterable[object]]) -> None:
    print(f"\n## {title}\n")
    for row in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def replies(timings: list[Timing]) -> None:
    jobs, quick = [t for t in timings if t.kind == "job"], [t for t in timings if t.kind != "job"]
    table(
        "Every reply",
        ["case", "size", "kind", "ms", "first run, ms", "× floor", "goal"],
        (
            (t.name, t.size, t.kind, f"{t.milliseconds:.2f}", f"{t.first:.1f}", f"{t.ratio:.1f}", t.goal)
            for t in sorted(quick, key=lambda t: -t.ratio / t.goal)
        ),
    )
    table(
        "Files and erasures (a book has 3,000 monsters at size 500, and is to be read within 2,000 ms)",
        ["case", "size", "ms"],
        ((t.name, t.size, f"{t.milliseconds:.0f}") for t in sorted(jobs, key=lambda t: -t.milliseconds)),
    )
    groups = alike(quick, lambda t: (t.kind, t.size))
    table(
        f"Replies as multiples of the floor, whose median was {median(t.floor for t in timings):.2f} ms",
        ["kind", "size", "median case", "goal", "within it", "worst case"],
        (_summary(groups[kind, size]) for kind in get_args(Kind) for size in GOALS if (kind, size) in groups),
    )


def _summary(group: list[Timing]) -> list[object]:
    worst = max(group, key=lambda t: t.ratio)
    return [
        worst.kind,
        worst.size,
        f"{median(t.ratio for t in group):.1f}×",
        f"{worst.goal}×",
        f"{sum(not t.is_missed for t in group)} of {len(group)}",
        f"{worst.ratio:.1f}× ({worst.milliseconds:.1f} ms, {worst.name})",
    ]


def stages(breakdowns: list[Breakdown]) -> None:
    table(
        "Where the time goes in each case that misses its goal, in ms under the stopwatch",
        ["case", "size", "× floor", *STAGES],
        (
            (timing.name, timing.size, f"{timing.ratio:.1f}", *(f"{spent[stage]:.2f}" for stage in STAGES))
            for timing, spent in sorted(breakdowns, key=lambda each: -each.timing.ratio / each.timing.goal)
        ),
    )
    table(
        "The mean of those cases, in ms",
        ["size", "cases", *STAGES],
        (
            (size, len(same), *(f"{mean(each.milliseconds[stage] for each in same):.2f}" for stage in STAGES))
            for size, same in alike(breakdowns, lambda each: each.timing.size).items()
        ),
    )


def neighbours(strains: list[Strain]) -> None:
    """A step that was played several times shows its worst figures."""
    worst = [
        Strain(name, *map(max, list(zip(*same, strict=True))[1:]))
        for name, same in alike(strains, lambda strain: strain.name).items()
    ]
    table(
        "One table at every limit (goals: a delay of 100 ms, 100 MiB for the bot and 250 for its worker)",
        ["step", "its own ms", "another table's worst ms", "bot's peak so far, MiB", "worker's peak, MiB"],
        (
            (name, *(f"{figure:.0f}" for figure in (seconds * 1000, delay * 1000, bot, worker)))
            for name, seconds, delay, bot, worker in sorted(worst, key=lambda strain: -strain.worst_delay)
        ),
    )
    _, _, delay, bot, worker = map(max, zip(*strains, strict=True))
    print(f"\nAt worst: a delay of {delay * 1000:.0f} ms, {bot:.0f} MiB for the bot and {worker:.0f} for its worker.")
