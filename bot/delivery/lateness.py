"""How long an interaction was on its way, judged without the host's clock, which may be wrong."""

import math
import time

from bot.delivery.incoming import made_at


class Lateness:
    """An id holds Discord's time. The promptest interaction so far shows how that lines up with a monotonic clock."""

    def __init__(self) -> None:
        self._promptest = math.inf
        self.is_replaying = False  # the gateway has dropped, and what it missed may be arriving

    def of(self, interaction_id: int) -> float:
        """In seconds. With nothing to compare it with, a replayed one is taken to be late."""
        if self.is_replaying and self._promptest == math.inf:
            return math.inf
        offset = time.monotonic() - made_at(interaction_id)
        self._promptest = min(self._promptest, offset)
        return offset - self._promptest

    def start_afresh(self) -> None:
        """For when Discord takes the answer to one that looked late: the clocks may have drifted apart."""
        self._promptest = math.inf
