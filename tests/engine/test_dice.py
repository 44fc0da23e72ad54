"""Sources of dice, chances as percentages, and free dice expressions."""

from collections import Counter
from fractions import Fraction
from hashlib import blake2b

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dungeons_tui.content.language import translator
from dungeons_tui.engine.dice.notation import roll_expression
from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.errors import DungeonsError, InvalidError

say = translator("en")


def test_seeded_dice_never_change():
    """A saved campaign would roll differently if these did."""
    assert [Dice("1").roll(n, 6, None) for n in range(12)] == [5, 2, 4, 2, 3, 4, 3, 5, 3, 4, 4, 3]
    assert [Dice("дракон").roll(n, 20, None) for n in range(6)] == [16, 12, 5, 18, 17, 14]
    assert [Dice("1").pick(f"boss {n}", 5) for n in range(6)] == [0, 1, 4, 2, 1, 2]


def test_a_seeded_die_is_a_hash_of_the_seed_and_its_number():
    digest = blake2b(b"seed/die 7", digest_size=8).hexdigest()
    assert Dice("seed").roll(7, 1000, None) == int(digest, 16) % 1000 + 1


def test_seeded_dice_are_fair():
    dice = Dice("fair")
    counts = Counter(dice.roll(n, 6, None) for n in range(6000))
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 15.09  # exceeded by fair dice once in a hundred


@pytest.mark.parametrize("face", [0, 7])
def test_a_real_die_shows_only_its_own_faces(face):
    with pytest.raises(InvalidError):
        RealDice([face]).roll(0, 6, None)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (Fraction(0), "0%"),
        (Fraction(1, 10**400), "<1%"),
        (Fraction(9, 1000), "<1%"),
        (Fraction(1, 100), "1%"),
        (Fraction(1, 8), "13%"),
        (Fraction(29, 200), "15%"),
        (Fraction(2, 3), "67%"),
        (Fraction(99, 100), "99%"),
        (Fraction(991, 1000), ">99%"),
        (1 - Fraction(1, 10**400), ">99%"),
        (Fraction(1), "100%"),
        (0.01, "1%"),
        (0.5, "50%"),
        (0.99, "99%"),
        (0.9999, ">99%"),
    ],
)
def test_0_and_100_percent_are_only_for_the_impossible_and_the_certain(chance, shown):
    assert percent(chance) == shown


@pytest.mark.parametrize(
    ("expression", "faces", "total", "working"),
    [
        ("d6", [4], 4, "[4]"),
        ("2d6+1", [3, 5], 9, "[3][5] + 1"),
        (" 1D20 − 1d4 - 2 ", [20, 3], 15, "[20] − [3] − 2"),
        ("4d6kh3", [1, 6, 2, 5], 13, "[1][6][2][5]→13"),
        ("2d20kl1", [17, 3], 3, "[17][3]→3"),
        ("1д6х2", [4], 8, "[4]×2"),
        ("-3", [], -3, "− 3"),
        ("d%", [100], 100, "[100]"),
        ("2d20kh", [3, 17], 17, "[3][17]→17"),
        ("2d20KL + 1", [3, 17], 4, "[3][17]→3 + 1"),
        *(
            (text, [1, 6, 2, 5], 13, "[1][6][2][5]→13")
            for text in ("4d6k3", "4к6 kh3", "4d6dl", "4d6d1", "4d6pl1", "4d6p1", "4d6k>1")
        ),
        ("4d6dh1", [1, 6, 2, 5], 8, "[1][6][2][5]→8"),
        ("4d6kh3x2", [1, 6, 2, 5], 26, "[1][6][2][5]→13×2"),
        *(
            (text, [6, 1, 2, 6, 3], 18, "[6][1][2][6][3]")
            for text in ("3d6!", "3d6e6", "3d6x", "3d6!>5", "3d6x>=6")
        ),
        ("d6xo", [6, 6], 12, "[6][6]"),
        ("2d6r1", [1, 4, 1], 5, "[1][4][1]→5"),
        ("2d6ro<3", [2, 4, 1], 5, "[2][4][1]→5"),
        ("2d6rr1", [1, 4, 1, 3], 7, "[1][4][1][3]→7"),
        ("2d6ra6", [6, 6, 6], 18, "[6][6][6]"),
        ("4d6r1kh3", [1, 2, 3, 4, 6], 13, "[1][2][3][4][6]→13"),
        ("2d6mi2", [1, 4], 6, "[1][4]→6"),
        ("2d6max3", [1, 4], 4, "[1][4]→4"),
        ("3d10cs>=8", [8, 7, 10], 2, "[8][7][10]→2"),
        ("4dF", [1, 2, 3, 3], 1, "[1][2][3][3]→1"),
        ("1d20 adv", [3, 17], 17, "[3][17]→17"),
        ("d4+1d20+2 stealth dis", [1, 3, 17], 6, "[1] + [3][17]→3 + 2"),
        ("к20 с преимуществом", [3, 17], 17, "[3][17]→17"),
        ("д20 помеха", [3, 17], 3, "[3][17]→3"),
        ("d20 adv dis", [3], 3, "[3]"),
        ("1d20+-5", [9], 4, "[9] − 5"),
        ("1d20 – 5", [9], 4, "[9] − 5"),
        *(
            (text, [9], 11, "[9] + 2")
            for text in ("1d20+2 stealth", "/r 1d20+2 # for 1d6", "1d20+2 Скрытность, Сл 15")
        ),
        *((f"d20 {word}", [9], 9, "[9]") for word in ("dex", "xp", "recall", "khan", "advice")),
        ("(1d8+2)*2", [3], 10, "([3] + 2)×2"),
        ("2*(d4-(1+1))", [3], 2, "2×([3] − (1 + 1))"),
        ("2d6/2+1", [3, 4], 4, "[3][4]/2 + 1"),
        ("{1d8,1d6}kh", [3, 4], 4, "([3], [4])→4"),
        ("2d6[fire] + 1d4 [cold] + 1", [3, 4, 2], 10, "[3][4] + [2] + 1"),
    ],
)
def test_a_dice_expression_shows_its_working(expression, faces, total, working):
    thrown = roll_expression(expression, RealDice(faces))
    assert (list(thrown.faces), thrown.total, thrown.working) == (faces, total, working)


@pytest.mark.parametrize(
    ("expression", "because"),
    [
        ("999999999999d6", "1 to 100 dice"),
        ("60d6+60d6", "1 to 100 dice"),
        ("0d6", "1 to 100 dice"),
        ("d0", "2 to 1000 sides"),
        ("d999999999999", "2 to 1000 sides"),
        ("2d6kh3", "Keep from 1 to 2"),
        ("2d6kh0", "Keep from 1 to 2"),
        ("d6 adv", "single d20"),
        ("d6!>0", "past 1000 dice"),
        ("100d1000rr<1000", "past 1000 dice"),
        ("(" * 99 + "1" + ")" * 99, "at most 10 deep"),
        *(
            (text, "not a dice expression")
            for text in ("d6/0", "(d6", "d20 stealth +5", "2d6 fire d4", "d6 e6", "d6 2", "d6zz")
        ),
        ("d6*99999999", "at most 1000000"),
        ("1+" * 5000 + "1", "at most 200 characters"),
        *((text, "not a dice expression") for text in ("", "d", "2d6+", "d6 d6", "2**9", "d²")),
    ],
    ids=lambda value: value[:20],
)
def test_an_absurd_or_malformed_expression_is_refused_with_the_limit_named(expression, because):
    with pytest.raises(InvalidError) as error:
        roll_expression(expression, Dice())
    assert because in say(error.value.text)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text("0123456789ddддkhl+-−*x ()!r/<,", max_size=12) | st.text())
def test_any_expression_gives_a_throw_or_an_error_that_a_player_can_read(expression):
    try:
        thrown = roll_expression(expression, Dice())
    except DungeonsError as error:
        assert say(error.text)
    else:
        assert roll_expression(thrown.expression, RealDice(thrown.faces)) == thrown
