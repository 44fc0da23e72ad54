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
