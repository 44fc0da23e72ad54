"""XP is kept in twelfths, and never shown as a fraction."""

import pytest

from dungeons_tui.content.language import translator
from dungeons_tui.games.delve.text.describe import xp


@pytest.mark.parametrize(
    ("twelfths", "english", "russian"),
    [(24, "2", "2"), (8, "0.7", "0,7"), (59, "4.9", "4,9"), (126 * 12 + 8, "126", "126")],
)
def test_only_a_small_amount_has_a_decimal_and_none_is_rounded_up_to_a_level(
    twelfths, english, russian
):
    assert [translator(language)(xp(twelfths)) for language in ("en", "ru")] == [english, russian]
