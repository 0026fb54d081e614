"""Bean Me!: Morale as a running sum, checks below 0, and the three Fs."""

from bot.rules.bean.state import SETTINGS, BeanFight, Character
from bot.rules.ruleset import Ruleset

RULESET = Ruleset("bean", "Bean Me!", BeanFight, Character, SETTINGS)
