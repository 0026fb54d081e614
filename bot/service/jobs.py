"""Heavy jobs: rationed for each user, and run in a short-lived process so that other tables play on."""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from tempfile import TemporaryFile
from typing import ParamSpec, TypeVar, cast

from bot.rules import limits
from bot.rules.refusal import Refusal
from bot.service.request import Request

P = ParamSpec("P")
T = TypeVar("T")


class Jobs:
    def __init__(self) -> None:
        self._recent: list[tuple[int, int]] = []  # when, and for whom
        self._one_at_a_time = asyncio.Lock()

    def ration(self, request: Request) -> None:
        self._recent = [(at, user) for at, user in self._recent if at > request.at - 60]
        if sum(user == request.user for _, user in self._recent) >= limits.HEAVY_JOBS_A_MINUTE:
            raise Refusal(
                f"That's {limits.HEAVY_JOBS_A_MINUTE} exports, imports or charts in a minute. Try again shortly."
            )
        self._recent.append((request.at, request.user))

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        environment = {name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"}
        # Files, because pipes would hold several copies of a large import in memory.
        with TemporaryFile() as call, TemporaryFile() as answer:
            await asyncio.to_thread(pickle.dump, (job, args, kwargs), call)
            call.seek(0)
            del args, kwargs
            async with self._one_at_a_time:
                worker = await asyncio.create_subprocess_exec(
                    sys.executable, "-P", "-m", "bot.worker", stdin=call, stdout=answer, env=environment
                )
                if await worker.wait():
                    raise ChildProcessError(f"{job.__name__} ended with status {worker.returncode}")
            answer.seek(0)
            result = pickle.load(answer)
        if isinstance(result, Refusal):
            raise result
        return cast(T, result)
