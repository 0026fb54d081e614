"""Every command, button, form and autocomplete, as steps of which the last is timed."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

from tests.support.standin import ALICE, BOB, User

SYLLABLES = ["ka", "ro", "mi", "thu", "zel", "an", "gor", "vé", "ish", "ul", "bra", "nox"]


@dataclass
class Step:
    kind: str  # command, autocomplete, press (on the last card), board (a press on it), or form
    name: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    values: tuple[str, ...] = ()


def run(name: str, /, **options: Any) -> Step:
    return Step("command", name, options)


def complete(name: str, option: str, typed: str, **options: Any) -> Step:
    return Step("autocomplete", name, {"typing": option, option: typed, **options})


def press(label: str) -> Step:
    return Step("press", label)


def board(label: str) -> Step:
    return Step("board", label)


def fill(*values: str) -> Step:
    return Step("form", values=values)


@dataclass
class Suite:
    """Cases that share one prepared channel. Whatever a case changes is undone."""

    setup: list[Step]
    cases: list[list[Step]]
    fresh: list[list[Step]] = field(default_factory=list)  # each in a new channel
    heavy: list[list[Step]] = field(default_factory=list)  # rationed, or run in a worker


def names(count: int, seed: int) -> list[str]:
    random, found = Random(seed), dict[str, None]()
    while len(found) < count:
        found["".join(random.choices(SYLLABLES, k=4)).capitalize()] = None
    return list(found)


def pasted(lines: list[str]) -> list[Step]:
    return [step for at in range(0, len(lines), 100) for step in (board("Add"), fill("\n".join(lines[at : at + 100])))]


def bean_setup(size: int, seed: int) -> tuple[list[str], list[Step]]:
    """Different creatures, half on each side, with room for one more. The last is hidden."""
    random, who = Random(seed), names(size - 1, seed)
    lines = [
        f"{n}, {random.randint(1, 9)}, {random.randint(20, 90)}, {('Party', 'Foes')[i % 2]}"
        for i, n in enumerate(who[:-1])
    ]
    return who, [
        run("bean start"),
        *pasted(lines),
        run("bean add", name=who[-1], level=3, hidden=True),
        run("bean begin"),
    ]


def bean(size: int, seed: int) -> Suite:
    who, setup = bean_setup(size, seed)
    friend, foe, fear = who[0], who[1], run("bean effect", who="Foes", amount=-95)
    kill, blessing = run("bean kill", who=foe), run("bean effect", who="Party", amount=20, name="Song", rounds=3)
    wave = run("bean effect", who="Party", amount=-100)
    call = [run("bean edit", who=friend, player=User(ALICE)), run("bean effect", who=friend, amount=-150)]
    many = [[run("bean status", who="everyone"), press("More")]] if size > 10 else []
    if size > 10:
        many += [
            [board("More")],
            [wave, press("More")],
            [run("morale log"), press("Older")] if size > 100 else [board("GM view"), press("More")],
        ]
    return Suite(
        setup,
        [
            [kill],
            [fear],
            [blessing],
            [run("bean remove", who=foe)],
            [run("bean damage", who=friend, amount=9)],
            [run("bean damage", who=foe, amount=9)],
            [run("bean damage", who=foe, amount=9), run("bean heal", who=foe, amount=5)],
            [run("bean next")],
            [board("Next round")],
            [run("bean add", name="Newcomer", level=2)],
            [board("Add")],
            [board("Add"), fill("Newcomer, 2, 12")],
            [run("bean reveal", who=who[-1])],
            [run("bean side", name="Foes", open=True)],
            [run("bean unknown", side="Foes")],
            [blessing, run("bean dispel", name="Song")],
            [run("bean edit", who=foe, level=12)],
            [*call, run("bean roll")],
            [*call, press("Roll for")],
            [*call, run("bean check", who=friend)],
            [run("bean edit", who="Party", morale=-30, state="due"), press("Roll")],
            [run("bean damage", who=friend, amount=99), press("Kill")],
            [run("bean character", name="Newcomer", level=3)],
            [run("bean character", name="Newcomer", level=3), run("bean retire", name="Newcomer")],
            [run("bean party")],
            [run("bean status")],
            [run("bean status", who=foe)],
            [board("GM view")],
            [kill, press("Details")],
            [run("bean check", morale=-47, count=size)],
            [run("bean odds", morale=-47, count=size)],
            [kill, run("morale undo")],
            [kill, press("Undo")],
            [run("morale log")],
            [run("morale settings")],
            [run("morale settings", setting="bean waves", value="automatic")],
            [run("morale gm")],
            [run("morale gm", action="add", user=User(BOB))],
            [run("morale campaign")],
            [run("morale campaign", name="Saga")],
            [run("morale help")],
            [run("morale help"), press("BMD")],
            [run("morale forget")],
            [run("roll", dice=f"{size}d6+2")],
            [run("roll", dice="d20", secret=True), press("Reveal")],
            [complete("bean kill", "who", foe[:3])],
            [complete("bean kill", "who", "")],
            [complete("bean add", "side", "f")],
            *many,
        ],
        fresh=[
            [run("bean start")],
            [*setup[:-1], run("bean begin")],
            [*setup[:-1], press("Begin")],
            [*setup, run("morale forget", what="this campaign"), press("Delete")],
        ],
        heavy=[
            [run("morale end")],
            [board("End")],
            [run("morale export")],
            [run("morale log", file=True)],
            [run("morale log"), press("Download")],
        ],
    )


def mecha(size: int, seed: int) -> Suite:
    saves = ", ".join(f"{size // 5}x {name} {target}+" for target, name in enumerate(names(5, seed), 4))
    return Suite(
        [run("mecha start", momentum=5)],
        [
            [run("mecha trust", target="5+", side="Red")],
            [run("mecha daunt", saves=saves, side="Red")],
            [board("Daunt")],
            [board("Daunt"), fill(saves, "Red", "")],
            [board("Trust"), fill("5", "Red", "")],
            [board("Spend"), fill("Focus", "Red")],
            [run("mecha join", side="Red")],
            [run("mecha next")],
            [board("Next")],
            [run("mecha spend", skill="Valor", side="Red")],
            [run("mecha gain", amount=1, side="Red")],
            [run("mecha status")],
            [run("mecha trust", target="5+", side="Red"), run("mecha restore", side="Red")],
            [run("mecha odds", target="5", saves=saves)],
        ],
        fresh=[[run("mecha start")]],
    )


def authentic(size: int, seed: int) -> Suite:
    """A fight of `size`, beside a roster of up to 199 who have 3 incidents each."""
    who = names(size - 1, seed)
    hired, foes = who[: min(199, size // 2)], who[min(199, size // 2) :]
    setup = [
        *(run("authentic hire", name=name) for name in hired),
        *[run("authentic check", reason="Withholding pay")] * 3,
    ]
    setup += [run("authentic start"), *pasted([f"{name}, {5 + i % 6}" for i, name in enumerate(foes[1:])])]
    passes, fails = (run("authentic check", who=hired[0], dice=dice) for dice in ("12", "2"))
    return Suite(
        [*setup, run("authentic add", name=foes[0], hidden=True)],
        [
            [run("authentic hire", name="Newcomer")],
            [run("authentic edit", who=hired[0], morale=3)],
            [run("authentic dismiss", who=hired[0])],
            [run("authentic roster")],
            [run("authentic roster", who=hired[0])],
            [passes],
            [run("authentic check")],
            [passes, press("Wait")],
            [fails, press("Announce")],
            [run("authentic check", modifier=9), press("All")],
            [fails, run("authentic decide", who=hired[0], choice="Leaves")],
            [fails, run("authentic announce", who=hired[0])],
            [run("authentic rumours", out=True)],
            [run("authentic combat", who="Foes")],
            [run("authentic combat", morale=9, count=size)],
            [board("Check Foes")],
            [run("authentic combat", who="Foes", modifier=-20), press("All")],
            [run("authentic add", name="Newcomer")],
            [board("Add")],
            [board("Add"), fill("Newcomer, 7")],
            [run("authentic remove", who=foes[1])],
            [run("authentic reveal", who=foes[0])],
            [run("authentic status")],
            [board("GM view")],
            [run("authentic odds")],
            [run("morale end")],
            [complete("authentic check", "who", hired[0][:2])],
        ],
        fresh=[[run("authentic start")]],
    )


def bmd(size: int, seed: int) -> Suite:
    who = names(min(199, size), seed)
    setup = [
        step
        for name in who
        for step in (
            run("bmd force", name=name, commander=User(ALICE)),
            run("bmd resolve", force=name, to="Bold", reason="Rest"),
        )
    ]
    return Suite(
        [run("morale gm"), *setup],
        [
            [run("bmd force", name="Newcomer")],
            [run("bmd merge", force=who[0], into=who[1])],
            [run("bmd disband", force=who[0])],
            [run("bmd status")],
            [run("bmd status", force=who[0])],
            [run("bmd resolve", force=who[0], to="Fearful")],
            [run("bmd move", force=who[0], stance="Basic", zones=size)],
            [run("bmd move", force=who[0])],
            [run("bmd move", force=who[0]), press("Rapid")],
            [run("bmd check", kind="Morale", bonus=3, force=who[0])],
            [run("bmd odds")],
            [complete("bmd move", "force", who[0][:2], by=ALICE)],
            *([[run("bmd status"), press("More")]] if size > 10 else []),
        ],
        heavy=[[run("morale export"), Step("import")], [run("morale export"), Step("import"), press("Import")]],
    )


def classic(size: int, seed: int) -> Suite:
    who = names(size - 1, seed)
    lines = [f"{name}, {4 + i % 7}, {5 + i % 30}" for i, name in enumerate(who[:-1])]
    return Suite(
        [run("classic start", system="bx"), *pasted(lines), run("classic add", name=who[-1], score=7, hidden=True)],
        [
            [run("classic kill", who=who[0])],
            [run("classic damage", who=who[0], amount=1)],
            [run("classic damage", who=who[0], amount=1), run("classic heal", who=who[0], amount=1)],
            [run("classic call", who=who[0])],
            [board("Check Foes")],
            [run("classic call", who=who[0], dice="12"), press("Cornered")],
            [run("classic add", name="Newcomer", score=7)],
            [board("Add")],
            [board("Add"), fill("Newcomer, 7")],
            [run("classic remove", who=who[0])],
            [run("classic reveal", who=who[-1])],
            [run("classic edit", who=who[0], score=11)],
            [run("classic status")],
            [board("GM view")],
            [run("classic check", score=7, count=size)],
        ],
        fresh=[
            [run("classic start", system="bx")],
            [run("classic start", system="bx"), *pasted(lines), run("morale end"), press("Reveal")],
        ],
        heavy=[[run("morale forget", by=BOB), Step("press", "Delete", {"by": BOB})]],
    )


SUITES = (bean, mecha, authentic, bmd, classic)
