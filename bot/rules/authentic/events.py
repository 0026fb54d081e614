"""What can happen in Authentic D&D."""

from pydantic import BaseModel

from bot.rules.authentic.morale import Check
from bot.rules.authentic.state import Choice, Role
from bot.rules.events import About, Event


class Hired(Event):
    name: str
    kind: str
    morale: int
    corrected: bool = False


class Approached(Event):
    """Asked to serve while rumours are out."""

    name: str
    check: Check


class Dismissed(Event):
    name: str


class Tested(Event):
    """A day-to-day check."""

    name: str
    reason: str
    role: Role | None
    check: Check


class Skipped(Event):
    """Content, so not checked."""

    name: str


class Decided(Event):
    name: str
    choice: Choice
    doubt: int


class Announced(Event):
    name: str
    reason: str
    check: Check
    leaves: bool


class Prompt(BaseModel):
    name: str
    tag: int
    incident: int
    passed: bool
    open: bool


class Asked(Event):
    """What the DM can choose or announce next."""

    is_prompt = True
    prompts: list[Prompt]
    named: bool  # the buttons must say whom they are for
    open_passes: int
    batch: int  # stands for exactly those open passes


class StillListed(About):
    """Has left unannounced, so the board lists them."""

    is_prompt = True


class CombatChecked(About):
    passed: bool
    detail: Check | None = None


class GaveGround(About):
    pass
