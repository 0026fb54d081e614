"""`/morale forget`."""

from bot.rules.refusal import Refusal
from bot.service.core import Service
from bot.service.request import Request
from bot.service.tables import WHICHEVER
from bot.storage import erasure


async def forget_user(service: Service, request: Request) -> None:
    await erasure.erase_user(service.database, request.user)


async def own_campaign(service: Service, request: Request) -> int:
    laid = await service.look(request, WHICHEVER)
    laid.table.require_campaign_gm()
    return laid.place.campaign_id or 0


async def forget_campaign(service: Service, request: Request, confirmed: int) -> None:
    if await own_campaign(service, request) != confirmed:
        raise Refusal("This channel now has another campaign. Run /morale forget again.")
    await erasure.erase_campaign(service.database, confirmed)
