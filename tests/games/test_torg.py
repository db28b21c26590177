from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice.source import OwnDice, SystemDice
from bot.rules import torg
from bot.rules.torg import Pace

quick = settings(derandomize=True, deadline=None)
distances = st.fractions(Fraction(1, 100), 10**7) | st.sampled_from([399, 400, 401, 4999, 5000, 5001, 6000])
paces = st.builds(Pace, st.sampled_from(torg.SPEEDS), st.integers(0, 5), st.booleans())
QUIN = Pace(9, tires=True)


def test_quin_pushes_himself_over_a_kilometre():
    time = torg.time_for(1000, Pace(9, bonus=2, tires=True))
    assert (torg.value_of(1000), time, torg.measure_of(time)) == (15, 11, 150)


def test_quin_runs_it_at_his_limit():
    time = torg.time_for(1000, QUIN)
    assert (time, torg.measure_of(time)) == (13, 400)


def test_a_minute_at_speed_8():
    distance = torg.distance_in(torg.value_of(60), Pace(8))
    assert (torg.value_of(distance), distance) == (12, 250)


@pytest.mark.parametrize(
    ("measure", "value"),
    [("0.6", -1), (1, 0), ("1.5", 1), ("2.5", 2), (4, 3), (6, 4), (10, 5), (11, 6), (3600, 18), (86400, 25)],
)
def test_the_value_chart(measure, value):
    assert torg.value_of(Fraction(measure)) == value


@pytest.mark.parametrize(("distance", "value"), [(400, 9), (401, 7), (5000, 7), (5001, 6)])
def test_only_a_running_limit_drops(distance, value):
    assert QUIN.over(distance) == value
    assert Pace(9).over(distance) == 9


@pytest.mark.parametrize(
    ("time", "metres"), [(8, 250), (9, 400), (11, 400), (12, 600), (16, 4000), (17, 5000), (18, 6000)]
)
def test_a_run_may_end_where_a_drop_begins(time, metres):
    assert torg.distance_in(time, QUIN) == metres


@pytest.mark.parametrize(
    ("totals", "bonuses"),
    [
        (range(1, 15), [-12, -10, -8, -8, -5, -5, -2, -2, -1, -1, 0, 0, 1, 1]),
        (range(15, 21), [2, 3, 4, 5, 6, 7]),
        ([21, 25, 26, 30, 31, 50], [8, 8, 9, 9, 10, 13]),
    ],
)
def test_the_bonus_chart(totals, bonuses):
    assert [torg.bonus_for(total) for total in totals] == bonuses


@pytest.mark.parametrize(
    ("roller", "faces", "used"),
    [
        ("skilled hero", "10 20 3", (10, 20, 3)),
        ("unskilled hero", "10 20 3", (10, 20)),
        ("skilled ord", "10 20 3", (10, 20)),
        ("unskilled ord", "10 20 3", (10,)),
    ],
)
def test_who_rolls_again(roller, faces, used):
    assert torg.push(9, 8, roller, OwnDice(faces, SystemDice())).faces == used


def test_a_push_has_a_bonus_of_at_least_one():
    push = torg.push(9, 11, "skilled hero", OwnDice("1", SystemDice()))
    assert (push.rolled_bonus, push.total, push.points) == (-12, 10, -1)


@pytest.mark.parametrize(
    ("ground", "slope", "difficulty"),
    [
        ("ordinary", "level", 8),
        ("smooth", "level", 6),
        ("rough", "level", 10),
        ("brush", "level", 10),
        ("boulders", "level", 12),
        ("ordinary", "gentle uphill", 11),
        ("ordinary", "steep uphill", 13),
        ("ordinary", "steep downhill", 10),
        ("boulders", "steep uphill", 17),
    ],
)
def test_the_running_modifiers(ground, slope, difficulty):
    assert torg.push_difficulty(ground, slope) == difficulty


@pytest.mark.parametrize("roller", torg.BOOK.push.again)
@pytest.mark.parametrize("difficulty", [8, 10, 11, 14, 17, 18, 19])
def test_the_chance_of_a_push_is_what_rolling_every_way_gives(roller, difficulty):
    # Four dice are enough: three that roll again already make any of these.
    def chance(faces):
        if faces and (faces[-1] not in torg.BOOK.push.again[roller] or len(faces) == 4):
            return Fraction(torg.Push(9, difficulty, faces).points >= 0)
        return sum(chance((*faces, face)) for face in range(1, 21)) / 20

    assert torg.push_chance(9, difficulty, roller) == chance(())


def test_every_value_survives_the_trip_to_a_measure_and_back():
    assert [torg.value_of(torg.measure_of(value)) for value in torg.VALUES] == [*torg.VALUES]


@quick
@given(distances)
def test_a_measure_rounds_up_to_the_next_value(measure):
    value = torg.value_of(measure)
    assert torg.measure_of(value - 1) < measure <= torg.measure_of(value)


@quick
@given(distances, distances, paces)
def test_a_longer_distance_never_takes_less_time(one, other, pace):
    assert torg.time_for(min(one, other), pace) <= torg.time_for(max(one, other), pace)


@quick
@given(st.integers(0, 30), paces)
def test_the_distance_in_a_time_is_the_farthest_that_fits(time, pace):
    distance = torg.distance_in(time, pace)
    assert torg.time_for(distance, pace) <= time < torg.time_for(distance * Fraction("1.0001"), pace)
