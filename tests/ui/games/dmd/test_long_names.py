"""A foe's long name must not push out of a small screen what a row does, or to whom."""

import pytest
from attrs import evolve

from dungeons_tui.engine.state import GM, PARTY
from tests.ui.games.dmd.test_play import hall
from tests.ui.pilot import playing


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("seat", [PARTY, GM], ids=["party", "gm"])
async def test_the_rows_and_the_detail_are_whole_at_80_by_24(language, seat):
    with hall("put Ann 2,3", "put Bob 1,5", "add walking-toadstool 2 3,3", "battle") as made:
        async with playing(made, seat=seat, language=language) as player:
            menu = player.app.screen.menu
            aimed = [line for line in player.words.split("▸")[1:] if "→" in line]
            assert aimed and "…" not in player.words
            detail = " ".join(" ".join(player.lines[16:18]).split())
            assert detail.endswith(player.app.say(menu.current.about))


@pytest.mark.parametrize("seat", [PARTY, GM], ids=["party", "gm"])
async def test_the_order_of_turns_has_every_creatures_whole_name(seat):
    with hall("add wolf 2 4,3", "battle", "effect w1 stunned 2") as made:
        async with playing(made, seat=seat) as player:
            tracker, view = player.app.screen.query_one("#party"), player.app.session.view
            wolf = next(one for one in view.world.creatures if one.effects)
            for language in ("en", "ru"):
                await player.press(*["f2"] * (language == "ru"))
                for kind in made.game.content.book.kinds.values():
                    hp = (kind.hp, kind.hp) if seat == GM else (wolf.hp, wolf.max_hp)
                    one = evolve(wolf, name=kind.name, hp=hp[0], max_hp=hp[1])
                    line = tracker._line(view, one, False, tracker.size.width - 4)
                    assert kind.name.spellings(language) in "".join(text for text, _tone in line)


async def test_a_long_answer_keeps_its_number_when_its_odds_lose_their_word(campaign):
    made = campaign(game="dmd")
    made.command("choose 1", PARTY)
    made.command("scene door-tried", GM)
    async with playing(made, language="ru") as player:
        assert "2 Подняться на колесе к люку" in player.screen and "успех" in player.screen


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_a_scenes_long_option_can_be_read_to_its_end(size):
    async with playing(hall("scene riddle"), size=size) as player:
        assert "told" in player.screen
