"""Narrators for prep."""

from itertools import chain

from bot.rules.common.prep import events as happened
from bot.views.common.prep.rows import ignored_lines, row_line
from bot.views.kit.card import Tone
from bot.views.kit.narration import Beat, Weight, narrates
from bot.views.kit.wording import literal, plural


@narrates(happened.Listed)
def listed(events: list[happened.Listed]) -> Beat:
    return Beat("📚", "A list was read", ignored_lines(events[0].ignored, events[0].more), weight=Weight.NOTE)


@narrates(happened.FightSaved)
def fight_saved(events: list[happened.FightSaved]) -> Beat:
    (event,) = events
    title = f"{literal(event.name)} is {'saved anew' if event.replaced else 'saved'} for {literal(event.game)}"
    how_to_play = ["", "To play it, give its name as `foes` when you start."]
    return Beat("📚", title, further=chain(map(row_line, event.rows), how_to_play))


@narrates(happened.MonsterSaved)
def monster_saved(events: list[happened.MonsterSaved]) -> Beat:
    return Beat("📚", f"{literal(events[0].row.name)} is saved", [row_line(events[0].row)])


@narrates(happened.MonstersImported)
def monsters_imported(events: list[happened.MonstersImported]) -> Beat:
    (event,) = events
    lines = [f"{event.replaced} of them replaced a saved monster."] if event.replaced else []
    lines.append("Their names now serve in `add`, in `foes` and in any list.")
    title = f"{plural(event.added + event.replaced, 'monster')} imported for {literal(event.game)}"
    return Beat("📚", title, lines, Tone.GOOD)


@narrates(happened.Stranded)
def stranded(events: list[happened.Stranded]) -> Beat:
    line = f"**Edit these saved fights, which use a name that is gone:** {', '.join(map(literal, events[0].fights))}"
    return Beat("📚", "Saved fights lack a monster", [line], Tone.WARY, weight=Weight.NOTE)


@narrates(happened.Dropped)
def dropped(events: list[happened.Dropped]) -> Beat:
    (event,) = events
    title = f"{literal(event.name)} is dropped" if event.count == 1 else f"{event.count} monsters are dropped"
    return Beat("🗑️", title, tone=Tone.QUIET)
