from functools import cached_property

import attrs
import pytest

from dungeons_tui.engine.copying import evolve


@attrs.frozen(slots=False)
class Point:
    x: int
    y: int = 0


def test_a_copy_is_a_frozen_record_like_any_other_and_the_original_is_unchanged():
    original = Point(1)
    copy = evolve(original, y=2)
    assert (original, copy, hash(copy)) == (Point(1), Point(1, 2), hash(Point(1, 2)))
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        copy.x = 3


def test_an_unknown_field_is_an_error():
    with pytest.raises(TypeError, match="z"):
        evolve(Point(1), z=2)


@pytest.mark.parametrize("slots", [True, False])
def test_a_copy_keeps_nothing_that_was_worked_out_for_the_original(slots):
    @attrs.frozen(slots=slots)
    class Square:
        side: int

        @cached_property
        def area(self):
            return self.side**2

    small = Square(2)
    assert (small.area, evolve(small, side=3).area) == (4, 9)


def test_a_copy_is_validated():
    @attrs.frozen(slots=False)
    class Purse:
        coins: int = attrs.field(validator=attrs.validators.ge(0))

    with pytest.raises(ValueError, match="coins"):
        evolve(Purse(1), coins=-1)


def test_a_record_with_slots_below_one_without_is_copied_whole():
    @attrs.frozen
    class Place(Point):
        name: str = ""

    assert evolve(Place(1, 2, "mill"), x=5) == Place(5, 2, "mill")
