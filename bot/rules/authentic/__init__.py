"""Authentic D&D: retainers who are tested day to day, and 2d6 checks in combat."""

from bot.rules.authentic.state import DOUBT, RUMOURS, Melee, Retainer
from bot.rules.ruleset import Ruleset

RULESET = Ruleset("authentic", "Authentic D&D", Melee, Retainer, (DOUBT, RUMOURS))
