"""Narrators for effects and Abilities."""

from collections.abc import Sequence

from bot.rules.games.bean import events as bean
from bot.rules.games.bean.ability import Ability
from bot.views.kit.card import Tone
from bot.views.kit.narration import Beat, Weight, narrates
from bot.views.kit.wording import alike, dotted, headline, literal, name, names, number, plural, signed, tally


def ability_line(ability: Ability) -> str:
    """`self +5, allies +20 · for 3 Rounds · backlash −10`"""
    shares = (("self", ability.own), ("allies", ability.allies), ("enemies", ability.enemies))
    return dotted(
        ", ".join(f"{whom} {signed(amount)}" for whom, amount in shares if amount),
        f"for {plural(ability.rounds, 'Round')}" if ability.rounds else "passive" if ability.passive else "fading",
        ability.outlasts and "outlasts its user",
        ability.backlash and f"backlash {number(ability.backlash)}",
    )


def _told_in_full(events: Sequence[bean.Learned | bean.Used]) -> Ability:
    """These events are never veiled: whoever knows of one knows all of it."""
    assert events[0].detail is not None
    return events[0].detail


@narrates(bean.Used)
def used(events: list[bean.Used]) -> Beat:
    ability = _told_in_full(events)
    return Beat("✨", f"{name(events[0])} uses {literal(ability.name)}", [f"Morale: {ability_line(ability)}"])


@narrates(bean.Learned)
def learned(events: list[bean.Learned]) -> Beat:
    ability = _told_in_full(events)
    how = (
        "It is on whenever its owner is in the fight." if ability.passive else "In a fight, tap **Ability** to use it."
    )
    title = f"{headline(events, 'has', 'have')} {literal(ability.name)}"
    return Beat("📝", title, [f"Morale: {ability_line(ability)}", how])


@narrates(bean.Unlearned)
def unlearned(events: list[bean.Unlearned]) -> Beat:
    title = f"{headline(events, 'no longer has', 'no longer have')} {literal(_told_in_full(events).name)}"
    return Beat("📝", title, tone=Tone.QUIET)


@narrates(bean.Affected)
def affected(events: list[bean.Affected]) -> Beat:
    """Beside those whose amount is known, the veiled go unnamed, or theirs could be guessed."""
    workings = {event.detail.amount: event.detail for event in events if event.detail}
    if not workings:
        titles = [headline(same, *_HEART[how]) for how, same in alike(events, lambda e: e.heartens).items()]
        return Beat("✨", " and ".join(titles))
    first = next(iter(workings.values()))
    label = literal(first.name) if first.name else "An effect"
    lasts = (
        f"for {plural(first.rounds, 'Round')}" if first.rounds else "while it lasts" if first.passive else "and fading"
    )
    by_amount = alike(events, lambda event: event.detail and event.detail.amount)
    reached = {amount: names(by_amount[amount]) for amount in workings}
    if len(workings) == 1:
        return Beat("✨", f"{label}: {signed(first.amount)} Morale", [f"On {reached[first.amount]}, {lasts}."])
    return Beat("✨", label, [f"{signed(amount)} Morale on {who}, {lasts}." for amount, who in reached.items()])


_HEART = {
    True: ("takes heart", "take heart"),
    False: ("loses heart", "lose heart"),
    None: ("is stirred", "are stirred"),
}


@narrates(bean.Tied)
def tied(events: list[bean.Tied]) -> Beat:
    (event,) = events
    lines = []
    if event.detail:
        outlasts, backlash = event.detail
        sting = f", with a backlash of {number(backlash)}" if backlash else ""
        lines = [f"It {'outlasts' if outlasts else 'ends with'} {name(event)}{sting}."]
    return Beat("✨", "An effect's source", lines, weight=Weight.NOTE)


@narrates(bean.Radiated)
def radiated(events: list[bean.Radiated]) -> Beat:
    lines = [
        f"{literal(detail[0])} (passive): {signed(detail[1])} Morale on {_crowd(same)}."
        for detail, same in alike(events, lambda e: e.detail).items()
        if detail
    ]
    return Beat("✨", "A passive Ability takes hold", lines, weight=Weight.NOTE)


@narrates(bean.EffectEnded)
def effect_ended(events: list[bean.EffectEnded]) -> Beat:
    lines, labels = [], set()
    for (detail, lingers), same in alike(events, lambda e: (e.detail, e.lingers)).items():
        if detail:
            label, backlash = literal(detail[0]), detail[1]
            labels.add(label)
            sting = f" Its source is gone, and the backlash is {number(backlash)} Morale." if backlash else ""
            lines.append(f"{label} {'stays' if lingers else 'ends'} on {_crowd(same)}.{sting}")
    is_one_end = len(labels) == 1 and not any(event.lingers for event in events)
    return Beat("✨", f"{min(labels)} ends" if is_one_end else "Morale shifts", lines, Tone.QUIET, Weight.NOTE)


@narrates(bean.Dispelled)
def dispelled(events: list[bean.Dispelled]) -> Beat:
    if not (detail := next((event.detail for event in events if event.detail), None)):
        return Beat("✨", headline(events, "loses an effect", "lose an effect"), tone=Tone.QUIET)
    label, known = literal(detail[0]), [event for event in events if event.detail]
    return Beat("✨", f"{label} is dispelled", [f"{label} ends on {tally(known)}."], Tone.QUIET)


def _crowd(events: Sequence[bean.Widespread]) -> str:
    others = sum(event.others or 0 for event in events)
    return f"{len(events) + others} creatures" if others else tally(events)
