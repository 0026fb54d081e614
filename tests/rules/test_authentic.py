"""Authentic D&D: the worked cases, and each ruling."""

import pytest

from bot.rules.common import fights
from bot.rules.games.authentic import RULESET, combat, hiring, incidents
from bot.rules.games.authentic.events import Skipped
from bot.rules.games.authentic.morale import chance_to_pass
from bot.rules.games.authentic.state import Choice
from bot.rules.refusal import Refusal
from tests.support.game import Game


def with_jarod(**settings):
    return Game(RULESET, {f"authentic {key}": value for key, value in settings.items()}).do(hiring.hire, "Jarod")


def check(game, dice, choice=None, **options):
    game.do(incidents.check, "Jarod", dice=dice, **options)
    return game.do(incidents.decide, "Jarod", choice) if choice else game


def test_passes_out_of_36():
    assert [chance_to_pass(morale) * 36 for morale in range(2, 13)] == [36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1]


@pytest.mark.parametrize(
    ("kind", "given", "morale"),
    [
        (None, None, 9),
        ("follower", None, 9),
        ("leveled", None, 8),
        ("child", None, 10),
        ("clan", None, 7),
        ("leader", None, 6),
        ("sub-chief", 3, 3),
        ("chieftain", 2, 2),
        ("hireling", 11, 11),
    ],
)
def test_standard_morales(kind, given, morale):
    assert Game(RULESET).do(hiring.hire, "A", kind, given).entry("A").morale == morale


@pytest.mark.parametrize(
    ("kind", "morale"), [("sub-chief", None), ("sub-chief", 2), ("sub-chief", 6), ("chieftain", 6)]
)
def test_chiefs_are_the_dms_pick_within_their_range(kind, morale):
    with pytest.raises(Refusal):
        Game(RULESET).do(hiring.hire, "A", kind, morale)


def test_jarod_waits_and_sees():
    game = check(with_jarod(), "9")
    assert game.title == "Jarod holds"
    check(game.do(incidents.decide, "Jarod", Choice.WAIT), "9")
    assert game.title == "Jarod fails"
    assert "2d6 9 − 1 doubt = 8, needs 9+" in game.text
    assert not game.entry("Jarod").gone


def test_nothing_applies_until_the_dm_chooses():
    assert check(check(with_jarod(), "9"), "9").title == "Jarod holds"


@pytest.mark.parametrize(("setting", "doubt"), [("once", 1), ("cumulative", 2)])
def test_doubt_is_used_up_or_builds(setting, doubt):
    game = check(check(with_jarod(doubt=setting), "12", Choice.WAIT), "12", Choice.WAIT)
    assert check(game, "12").events[0].check.doubt == doubt


def test_doubt_never_touches_combat():
    game = check(with_jarod(), "9", Choice.WAIT).do(combat.check, "Jarod", dice="9")
    assert (game.title, game.entry("Jarod").doubt) == ("Jarod holds", 1)


def test_the_content_are_skipped_unless_it_is_worse():
    game = check(check(with_jarod(), "9", Choice.CONTENT), None)
    assert [event.name for event in game.told(Skipped)] == ["Jarod"]
    assert check(game, "2", worse=True).title == "Jarod fails"


@pytest.mark.parametrize(
    ("role", "outcome"),
    [("weak", "slip away"), ("official", "sanctions"), ("friend", "explanation"), ("strong", "amends")],
)
def test_a_failure_suggests_the_roles_outcome(role, outcome):
    assert outcome in check(Game(RULESET).do(hiring.hire, "Jarod", role=role), "8").text


@pytest.mark.parametrize(("dice", "choice"), [("9", Choice.LEAVES), ("8", Choice.CONTENT)])
def test_a_choice_must_fit_the_check(dice, choice):
    with pytest.raises(Refusal):
        check(with_jarod(), dice, choice)


def test_no_automatic_results():
    assert check(with_jarod(), "12", modifier=-4).title == "Jarod fails"
    assert check(with_jarod(), "2", modifier=7).title == "Jarod holds"


def test_rumours_make_a_hire_pass_a_check():
    game = Game(RULESET).do(hiring.mark_rumours, True)
    assert game.do(hiring.hire, "Bo", dice="8").entry("Bo") is None
    assert game.do(hiring.hire, "Bo", dice="4 5").entry("Bo").morale == 9


def test_several_check_in_the_order_hired():
    game = with_jarod().do(hiring.hire, "Bo").do(hiring.hire, "Al").do(incidents.check, "al, jarod", dice="4 12")
    assert game.title == "Jarod fails"


def test_a_failure_in_combat_gives_ground_or_flees_as_the_dm_picks():
    game = Game(RULESET).do(combat.start).do(fights.add_list, "Orc x3, clan").do(combat.check, "Orc", dice="7 6 2")
    game.do(combat.settle, "Orc 2", False).do(combat.settle, "everyone", True)
    assert [c.out or c.bearing for c in game.fight.creatures] == ["holds", "gave_ground", "fled"]


@pytest.mark.parametrize("kind", ["sub-chief", "Subchief", "sub chief"])
def test_a_list_reads_each_spelling_of_a_kind_that_a_hire_does(kind):
    assert Game(RULESET).do(hiring.hire, "A", kind, 4).entry("A").kind == "sub-chief"
    game = Game(RULESET).do(combat.start).do(fights.add_list, f"Orc, {kind}, 4")
    assert [(c.name, c.morale) for c in game.fight.creatures] == [("Orc", 4)]
    with pytest.raises(Refusal, match="from 3 to 5"):
        game.do(fights.add_list, f"Ogre, {kind}, 6")
