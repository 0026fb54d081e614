"""Export and import of a campaign."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from pydantic_core import from_json, to_json

from bot.rules import archive, encounter, limits
from bot.rules.archive import Contents
from bot.rules.events import Imported
from bot.rules.records import Record
from bot.rules.refusal import Refusal
from bot.service.core import Service, save
from bot.service.jobs import Jobs
from bot.service.request import Outcome, Request
from bot.service.tables import WHICHEVER
from bot.storage import host, state
from bot.storage.state import Row


class Export(NamedTuple):
    data: bytes
    entries: int
    has_fight: bool


class Preview(NamedTuple):
    rosters: dict[str, int]  # entries, by their ruleset's title
    fight: str | None  # its ruleset's title
    replaces: int


async def export(service: Service, jobs: Jobs, request: Request) -> Export:
    async with service.database.long_read() as db:
        place = await state.load_place(db, request.channel, request.parent)
        table = (await service.lay(db, request, place, WHICHEVER)).table
        table.require_campaign_gm()
        jobs.ration(request)
        rosters: dict[str, dict[str, str]] = {}
        for row in await state.load_records(db, place.campaign_id):
            if row.shelf and row.body:
                rosters.setdefault(row.shelf, {})[row.key] = row.body
    fight = (place.encounter.ruleset, place.encounter.state) if place.encounter and table.actor.runs_fight else None
    contents = Contents(table.campaign.stored(), rosters, fight)
    return Export(await jobs.run(archive.write, contents, service.rulesets), place.entries, bool(fight))


async def preview(
    service: Service, jobs: Jobs, request: Request, size: int, download: Callable[[], Awaitable[bytes]]
) -> Preview:
    """Checks a file, and holds it until `confirm`."""
    laid = await service.look(request, WHICHEVER)
    laid.table.require_campaign_gm()
    if size > limits.IMPORT_BYTES:
        raise Refusal(f"That file is over {limits.IMPORT_BYTES // 2**20} MiB, and no Mettle export is that large.")
    jobs.ration(request)
    contents = await jobs.run(archive.read, await download(), service.rulesets)
    if contents.encounter:
        encounter.require_no_fight(laid.table)
    async with service.database.transaction() as db:
        await host.hold_import(db, request.channel, request.user, request.id, request.at, to_json(contents))
    rosters = {service.rulesets[key].title: len(entries) for key, entries in contents.rosters.items()}
    fight = service.rulesets[contents.encounter[0]].title if contents.encounter else None
    return Preview(rosters, fight, laid.place.entries)


async def confirm(service: Service, request: Request, previewed: int) -> Outcome:
    async with service.transaction(request) as (db, place):
        held = await host.take_import(db, request.channel, request.user, previewed)
        if held is None:
            raise Refusal("That preview has been used, replaced or has expired. Run /morale import again.")
        contents = Contents(*from_json(held))
        ruleset = service.rulesets[contents.encounter[0]] if contents.encounter else WHICHEVER
        laid = await service.lay(db, request, place, ruleset)
        table = laid.table
        table.require_campaign_gm()
        if contents.encounter:
            encounter.require_no_fight(table)
            table.encounter.set(Record(table.encounter.model, contents.encounter[1]).get())
        wanted = {("", ""): Row("", "", 0, request.id, contents.campaign)} | {
            (shelf, key): Row(shelf, key, order, request.id, body)
            for shelf, bodies in contents.rosters.items()
            for order, (key, body) in enumerate(bodies.items())
        }
        stored = {(row.shelf, row.key): row for row in await state.load_records(db, place.campaign_id)}
        table.tell(Imported(entries=len(wanted) - 1))
        changes = [(stored.get(key, Row(*key)), wanted.get(key, Row(*key))) for key in stored | wanted]
        return await save(db, request, laid, changes)
