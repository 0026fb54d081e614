"""Where the time goes in the cases that miss their goal, which are played again under the stopwatch."""

import json
from bisect import bisect
from collections import Counter
from itertools import starmap
from operator import itemgetter
from statistics import median
from typing import NamedTuple

from benchmarks import stopwatch
from benchmarks.replies import Timing
from tests.support.process import Hosted

TRANSPORT = "to and from Discord"  # all the rest: the sockets, discord.py, and the hop between threads
STAGES = (*stopwatch.STAGES, TRANSPORT)


class Breakdown(NamedTuple):
    timing: Timing  # with no stopwatch
    milliseconds: dict[str, float]  # by stage


async def break_down(bot: Hosted, missed: list[Timing], replayed: list[Timing]) -> list[Breakdown]:
    """Stops the bot, to get its laps."""
    bot.process.terminate()
    await bot.process.wait()
    laps = json.loads((bot.folder / stopwatch.LAPS).read_text())

    def by_stage(began: float, ended: float) -> Counter[str]:
        seconds = Counter[str]()
        first, last = (bisect(laps, moment, key=itemgetter(0)) for moment in (began, ended))
        for _, stage, lap in laps[first:last]:
            seconds[stage] += lap
        seconds[TRANSPORT] = ended - began - seconds.total()
        return seconds

    runs = {(timing.name, timing.size): list(starmap(by_stage, timing.spans)) for timing in replayed}
    return [
        Breakdown(t, {stage: median(run[stage] for run in runs[t.name, t.size]) * 1000 for stage in STAGES})
        for t in missed
    ]
