"""Exact chances."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import accumulate

_WAYS_ON_2D6 = {total: 6 - abs(total - 7) for total in range(2, 13)}


def chance_on_2d6(succeeds: Callable[[int], bool]) -> Fraction:
    return Fraction(sum(ways for total, ways in _WAYS_ON_2D6.items() if succeeds(total)), 36)


def chance_to_meet(target: int, sides: int) -> Fraction:
    """The chance that one die shows `target` or more."""
    return Fraction(min(sides, max(0, sides + 1 - target)), sides)


class Successes:
    """How many of several independent tries succeed."""

    def __init__(self, chances: Iterable[Fraction]) -> None:
        ways = [1]
        self.mean = Fraction(0)
        for chance, tries in Counter(chances).items():
            ways = _convolve(ways, _binomial(chance, tries))
            self.mean += chance * tries
        self.tries = len(ways) - 1
        self._ways_at_least = list(accumulate(reversed(ways)))[::-1]

    def at_least(self, count: int) -> Fraction:
        return Fraction(self._ways_at_least[count], self._ways_at_least[0])

    def telling_counts(self, most: int = 10) -> range:
        """The counts worth listing: all of them, or `most` spread about the mean."""
        step = max(1, round(self.tries**0.5 / 4))
        first = max(1, min(round(self.mean) - step * (most // 2), self.tries - step * (most - 1)))
        return range(first, self.tries + 1, step)[:most]


def _binomial(chance: Fraction, tries: int) -> list[int]:
    hits, misses = chance.numerator, chance.denominator - chance.numerator
    if not misses:
        return [0] * tries + [1]
    ways = [misses**tries]
    for count in range(tries):
        ways.append(ways[-1] * (tries - count) * hits // ((count + 1) * misses))
    return ways


def _convolve(left: list[int], right: list[int]) -> list[int]:
    ways = [0] * (len(left) + len(right) - 1)
    for i, a in enumerate(left):
        for j, b in enumerate(right, i):
            ways[j] += a * b
    return ways
