"""The shop's list, which all three games share."""

from dungeons_tui.engine.state import PARTY
from tests.ui.pilot import playing

BUY = "buy Ann iron-dagger"


async def test_a_digit_chooses_the_customer_and_a_pooled_price_is_no_gain(campaign):
    made = campaign("Ann:human:priest", "Bob:orc:warrior")
    async with playing(made) as player:
        await player.press("s", "2")
        assert player.app.screen.member.name == "Bob"
        assert "*5 ¤" in player.screen and "+5 ¤" not in player.screen  # 3 coins each


async def test_the_cursor_stays_on_a_scroll_that_has_been_learnt(campaign):
    async with playing(campaign("Ann:mage", game="delve", coins=99)) as player:
        await player.press("s")
        await player.choose("Scroll: Lightning")
        assert "lightning" in player.app.session.view.world.heroes[0].spells
        assert player.highlighted == "Scroll: Lightning"


async def test_an_affordable_ware_is_listed_with_its_reason_when_the_pack_is_full(campaign):
    made = campaign("Ann:warrior", game="delve", coins=99)
    while made.game.refusal(view := made.view(PARTY), made.game.parse(BUY, view)) is None:
        made.command(BUY, PARTY)
    async with playing(made) as player:
        await player.press("s", "space")
        await player.go_to("Steel Sword")
        assert "Affordable" in player.screen and player.app.screen.menu.current.refusal
