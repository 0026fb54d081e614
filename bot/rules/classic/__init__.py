"""Morale in six widely played games: rows of data over one engine."""

from bot.rules.audience import Entry
from bot.rules.classic.state import SYSTEM, Skirmish
from bot.rules.ruleset import Ruleset

RULESET: Ruleset[Skirmish, Entry] = Ruleset("classic", "Classic games", Skirmish, settings=(SYSTEM,))
