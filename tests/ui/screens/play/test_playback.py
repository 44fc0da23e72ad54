"""Events are played out, no key waits for that, and no harm to a hero is missed."""

from random import Random

import pytest

from dungeons_tui.campaign import adventures
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from dungeons_tui.ui.games.dmd.cues import DmdCues
from dungeons_tui.ui.games.expedition.cues import ExpeditionCues
from dungeons_tui.ui.screens.play.playback import dice, playback
from dungeons_tui.ui.screens.play.playback.cues import Roll
from dungeons_tui.ui.screens.play.playback.frames import frames
from dungeons_tui.ui.toolkit.lines import width_of
from tests.campaign.test_revising import add, begun, tale
from tests.ui.games.delve.test_fights import facing
from tests.ui.games.dmd.test_play import hall
from tests.ui.games.expedition.test_play import ANN, BOB, TO_BOSS
from tests.ui.pilot import playing


class Clock:
    """Stands in for the time, so that a frame stays until the test moves on."""

    now = 0.0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(playback, "time", made := Clock())
    return made


def playback_of(player):
    return player.app.screen.game_view.playback


async def screens_until_the_end(player, clock, step=0.1):
    shown = []
    while playback_of(player).frame:
        shown.append(player.screen)
        clock.now += step
        playback_of(player).next_frame()
        await player.settle()
    return shown


def frames_of(cues, made, text, faces, seat=PARTY):
    before = made.view(PARTY)
    made.command(text, seat, faces)
    return frames(cues, [next(made.told(PARTY))], before, made.view(PARTY))


def test_a_die_lands_on_its_face_before_the_log_tells_and_the_bar_drains(campaign):
    made = campaign(ANN, BOB, moves=TO_BOSS)
    hp = made.view(PARTY).world[1].hp
    shown = frames_of(ExpeditionCues(), made, "attack Ann", [1, 3])  # a miss, for 3
    landed = next(at for at, frame in enumerate(shown) if frame.roll.tone == "bad")
    assert landed > 0 and shown[landed].roll.faces == (1,)
    assert [frame.told[1] for frame in shown[: landed + 1]] == [*[0] * landed, 1]
    assert list(dict.fromkeys(frame.pose.hp["Ann"] for frame in shown)) == [
        hp - n for n in range(4)
    ]
    assert shown[-1].pose.marks["Ann"][0] == "−3"


def test_a_token_walks_from_cell_to_cell():
    with hall() as made:
        x, y = made.view(PARTY).world[1].at
        shown = frames_of(DmdCues(), made, f"move Ann {x + 4},{y}", [])
    assert [frame.pose.cells["Ann"][0] for frame in shown] == [x + 1, x + 2, x + 3, x + 4]


def test_a_single_step_is_not_played_out():
    with hall() as made:
        x, y = made.view(PARTY).world[1].at
        assert frames_of(DmdCues(), made, f"move Ann {x + 1},{y}", []) == []


def test_a_hidden_creature_is_in_no_frame_of_a_player():
    with hall("add wolf 1", "hide w1") as made:
        before = made.view(PARTY)
        made.command("damage #4 2", GM)
        made.command("damage Ann 2", GM)
        shown = frames(DmdCues(), list(made.told_after(PARTY, 1)), before, made.view(PARTY))
    assert shown and "Wolf" not in repr(shown)


async def test_a_key_finishes_it_and_is_obeyed(campaign, clock):
    made = campaign(ANN, BOB, moves=TO_BOSS)
    async with playing(made, pace="normal") as player:
        last = made.journal.last
        await player.press("a")
        assert made.journal.last == last + 1  # it is saved before it is shown
        assert playback_of(player).frame and "Ann attacks" not in player.screen
        await player.press("u")
        assert playback_of(player).frame is None and "Undone" in player.screen


async def test_a_key_that_comes_with_the_last_meets_the_new_list(campaign, clock):
    made = campaign(ANN, BOB, moves=TO_BOSS, real_dice=True)
    async with playing(made, pace="normal") as player:
        await player.press("a", "1", "3", "a", "1", "2")  # Ann misses, and then it is Bob's blow
        assert [one.max_hp - one.hp for one in player.app.screen.members] == [3, 2]


async def test_the_list_waits_for_the_dice_and_not_for_the_frames_after_them(campaign, clock):
    made = campaign(ANN, moves=TO_BOSS, real_dice=True)
    async with playing(made, pace="normal") as player:
        await player.press("a", "6")
        await player.settle()
        shown = await screens_until_the_end(player, clock)
        tumbling = [screen for screen in shown if "The foe falls." not in screen]
        assert tumbling and not any("Search" in screen for screen in tumbling)
        assert all("Search" in screen for screen in shown[len(tumbling) :])
        assert len(shown) > len(tumbling) and not player.app.screen.menu.dimmed


async def test_what_a_key_cuts_short_is_told_behind_the_dialog_that_it_opens(campaign, clock):
    async with playing(campaign(ANN, BOB, moves=TO_BOSS), pace="normal") as player:
        await player.press("a", "f5")
        assert player.page == "Pick" and "Ann attacks: [" in player.screen


async def test_the_header_and_the_detail_wait_for_the_end(campaign, clock):
    made = campaign(ANN, moves=TO_BOSS, real_dice=True)
    async with playing(made, pace="normal") as player:
        screen = player.app.screen
        await player.press("a")

        def around_the_rows():
            return player.lines[0], screen.menu._shown[0].title, screen._detail_pane._lines

        before = around_the_rows()
        await player.press("6")
        assert playback_of(player).frame and around_the_rows() == before
        await screens_until_the_end(player, clock)
        assert around_the_rows()[1] != before[1] and around_the_rows()[2] != before[2]


@pytest.mark.parametrize(
    ("pace", "least", "most"), [("normal", 5, 12), ("quick", 2, 4), ("off", 0, 0)]
)
async def test_the_pace_is_a_setting_and_no_timer_outlives_it(campaign, clock, pace, least, most):
    async with playing(campaign(ANN, BOB, moves=TO_BOSS, real_dice=True), pace=pace) as player:
        await player.press("a", "6")
        assert least <= len(await screens_until_the_end(player, clock)) <= most
        assert playback_of(player)._timer is None and "Ann attacks: [6]" in player.screen


async def test_a_critical_and_a_fall_each_get_a_moment(clock):
    with hall("add wolf 1", "set Ann hp 1") as made:
        async with playing(made, pace="normal") as player:
            made.command("check Ann str 10", GM, [20])
            made.command("damage Ann 5", GM)
            player.app.session._changed()
            player.app.redraw()
            await player.settle()
            shown = "\n".join(await screens_until_the_end(player, clock))
    assert 0 < shown.index("✦ Ann: Critical success! ✦") < shown.index("† Ann is knocked out. †")


async def test_nothing_is_played_on_once_another_adventure_has_begun(clock):
    """Another seat begins it, so no key ends the playback. The first adventure has no crypt."""
    with begun() as made:
        async with playing(made, seat=GM, pace="normal") as player:
            await player.command("damage Ann 1")
            assert playback_of(player).frame
            add(made, tale("Second", "Gem", "crypt"))
            made.command("table crypt", GM)
            player.app.session.change_seat(GM)  # which reads the campaign afresh
            player.app.redraw()
            await player.settle()
            assert playback_of(player).frame is None and "crypt" in player.screen


async def test_a_replay_plays_a_step_out_but_not_a_step_back(campaign, clock):
    async with playing(campaign(ANN, BOB, moves=TO_BOSS), pace="normal") as player:
        await player.press("a", "escape")
        await player.choose("Replay")
        await player.press("end", "left")
        assert playback_of(player).frame is None
        await player.press("right")
        assert playback_of(player).frame.roll
        await player.press("home", "end")  # nor a leap
        assert playback_of(player).frame is None


@pytest.mark.parametrize(
    ("game", "moves", "language"),
    [("expedition", 25, "en"), ("delve", 45, "ru"), ("dmd", 75, "ru")],
)
async def test_all_harm_to_a_hero_reaches_a_small_screen(game, moves, language):
    """Either the log has the whole of each blow, or its summary has their sum."""
    rules = adventures.game_for_setup(load_game(game), "")
    made = Campaign.create(paths.save_path("harm"), rules, Setup(), Options(), "3")
    bot, rng, blows = made.game.bot("plain"), Random(1), 0
    async with playing(made, language=language) as player:
        session = player.app.session
        for _move in range(moves):
            if session.view.phase.over:
                break
            heroes, last = [one.name for one in session.now.summary.members], made.journal.last
            await player.press("f20")
            session.act(bot(made.game, session.view, rng))
            player.app.redraw()
            await player.settle()
            if player.app.screen.has_class("-reading"):
                continue  # a page of story tells the whole turn
            events = [event for turn in session.told_after(last) for event in turn.events]
            log = player.app.screen.query_one("#log")
            lines = (log.render_line(y).text[2 : 80 - log._dice_columns] for y in range(1, 5))
            seen = " ".join(" ".join(lines).split())
            for hero in heroes:
                hurts = [e for e in events if e.kind == "hurt" and harm(e)[0] == hero]
                whole = all(player.app.say(e.tell(session.view.content)) in seen for e in hurts)
                total = sum(harm(event)[1] for event in hurts)
                assert whole or not total or f"{hero} −{total}" in seen, player.screen
                blows += len(hurts)
    assert blows


def harm(event):
    if hasattr(event, "wounds"):
        return event.who.en, sum(wound.amount for wound in event.wounds)
    return event.name, event.damage if hasattr(event, "damage") else event.amount.total


async def test_a_round_of_seven_wolves_is_summed_up_and_can_be_scrolled():
    with hall("set Ann max_hp 90", "set Ann hp 90", "add wolf 7", "battle enemies") as made:
        async with playing(made, seat=GM) as player:
            assert "Ann 90" in player.screen  # though the wolves fill the tracker
            await player.press("N")
            lost = 90 - made.view(GM).world[1].hp
            assert lost and f"Ann\u00a0−{lost}" in player.screen and "lines above" in player.screen
            for _page in range(9):
                if "On the move" not in player.screen:
                    await player.press("left_square_bracket")
            assert "On the move: Wolf" in player.screen and " moves " not in player.screen
            await player.press("space")
            assert "lines above" in player.screen


@pytest.mark.parametrize("solid", [False, True])
@pytest.mark.parametrize("size", [(80, 4), (160, 12)])
def test_every_face_of_every_die_has_a_picture_of_its_own(size, solid):
    columns = dice.room_for(*size)
    rolls = [Roll((n,), (face,)) for n in (3, 4, 6, 8, 10, 12, 20, 100) for face in range(1, n + 1)]
    pictures = [dice.drawn(roll, columns, size[1], solid, "d") for roll in rolls]
    assert len(set(map(repr, pictures))) == len(rolls)
    assert {width_of(line) for picture in pictures for line in picture} == {columns}


async def test_mana_and_luck_stay_in_the_party_list_while_a_blow_is_played_out(campaign, clock):
    made = facing(campaign("Ann:warrior", "Bob:mage", game="delve"), 4, 1, monster="zombie")
    async with playing(made, pace="normal") as player:
        await player.press("a")
        shown = await screens_until_the_end(player, clock)
    assert shown and all("◆3 ♣1 L1" in screen for screen in shown)


async def test_a_blow_in_expedition_shows_on_the_picture_of_its_target(campaign, clock):
    made = campaign(ANN, BOB, moves=TO_BOSS)
    made.command("fix 1 3", GM)
    async with playing(made, (160, 50), pace="normal") as player:
        await player.press("a")
        shown = await screens_until_the_end(player, clock)
    assert any("−3" in "".join(screen.splitlines()[1:16]) for screen in shown)


async def test_no_half_of_a_sentence_follows_the_sum_of_the_news(campaign):
    elves = (f"{name}:elf:warrior" for name in ("Ann", "Bob", "Cy"))
    made = campaign(*elves, moves=("depart undead", "path Ann | 2"))
    async with playing(made, language="ru") as player:
        made.command("all", PARTY, [1] * 6)  # each slip takes two of the log's four lines
        player.app.screen.session._changed()
        await player.press("down")
        assert "Ann" in player.lines[-5] and player.lines[-4].startswith("▌ Cy ")
