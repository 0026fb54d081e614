"""MechaStellar's cards."""

from bot.rules.games.mecha import events as mecha
from bot.rules.games.mecha.saves import FAITH_ROUND, daunt_odds, trust_odds
from bot.views.games.mecha.wording import counted
from bot.views.kit.card import Tone
from bot.views.kit.narration import Beat, narrates
from bot.views.kit.wording import alike, faces, keepers, literal, percent, plural


@narrates(mecha.Ordered)
def ordered(events: list[mecha.Ordered]) -> Beat:
    (event,) = events
    trusting = event.order == "Trust"
    faith = " with Faith" if trusting and event.round >= FAITH_ROUND else ""
    when = f"Round {event.round} · " if event.purse else ""
    lines = [f"{when}**{event.order}{faith}**: [M+1] for each {'pass' if trusting else 'failed save'}"]
    for (unit, target), saves in alike(event.saves, lambda save: (save.unit, save.target)).items():
        count = sum(save.passed == trusting for save in saves)
        result = plural(count, "passes", "pass") if trusting else plural(count, "fails", "fail")
        who = f"{literal(unit)}: " if unit else ""
        lines.append(f"{who}d10 {faces([save.roll for save in saves])}, needs {target}+ → {result}")
    targets = [save.target for save in event.saves]
    odds = trust_odds(targets[0], event.round) if trusting else daunt_odds(targets)
    if event.earned:
        lines.append(f"Chance of [M+{event.earned}] or better: {percent(odds.at_least(event.earned))}")
    else:
        lines.append(f"Chance of nothing: {percent(1 - odds.at_least(1))}")
    side = literal(event.side or event.order)
    gained = event.purse.change if event.purse else event.earned
    lines += _purse_lines(side, event.purse) if event.purse else []
    if not gained:
        return Beat("➖", f"{side} gains no Momentum", lines, Tone.QUIET)
    return Beat("⚡", f"{side} gains [M+{gained}]", lines, Tone.GOOD)


@narrates(mecha.MomentumChanged)
def momentum_changed(events: list[mecha.MomentumChanged]) -> Beat:
    (event,) = events
    side, change = literal(event.side), event.purse.change
    lines = [*([f"*{literal(event.reason)}*"] if event.reason else []), *_purse_lines(side, event.purse)]
    if change < 0:
        return Beat("💫", f"{side} spends [M−{-change}]", lines)
    return Beat("⚡", f"{side} gains {f'[M+{change}]' if change else 'no Momentum'}", lines, Tone.GOOD)


def _purse_lines(side: str, purse: mecha.Purse) -> list[str]:
    cut = [f"The cap of {purse.total} cut the gain by {purse.cut}."] if purse.cut else []
    return [*cut, f"**{side}: {purse.total} Momentum**"]


@narrates(mecha.CommandTaken)
def command_taken(events: list[mecha.CommandTaken]) -> Beat:
    (event,) = events
    return Beat("🎖️", f"{literal(event.side)} has a commander", above=keepers([(event.side, event.player)]))


@narrates(mecha.OrderReturned)
def order_returned(events: list[mecha.OrderReturned]) -> Beat:
    return Beat("🎖️", f"{literal(events[0].side)} has its order back", ["It keeps any Momentum that it gained."])


@narrates(mecha.UnitsListed)
def units_listed(events: list[mecha.UnitsListed]) -> Beat:
    (event,) = events
    strength = plural(sum(squad.count for squad in event.squads), "unit")
    return Beat("🤖", f"{literal(event.side)} lists {strength}", [literal(counted(squad)) for squad in event.squads])
