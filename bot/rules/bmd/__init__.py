"""BMD: Forces, their Resolve, and Encounter Evasion. It has no fights."""

from bot.rules.bmd.state import Force
from bot.rules.fight import AnyFight
from bot.rules.ruleset import Ruleset

RULESET: Ruleset[AnyFight, Force] = Ruleset("bmd", "BMD", entry=Force)
