"""MechaStellar (the VER10 preview): Trust, Daunt and Momentum."""

from bot.rules.audience import Entry
from bot.rules.mecha.state import Battle
from bot.rules.ruleset import Ruleset

RULESET: Ruleset[Battle, Entry] = Ruleset("mecha", "MechaStellar", Battle)
