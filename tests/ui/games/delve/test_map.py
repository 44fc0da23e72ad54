"""Delve's map and fight picture: what they show, and travel by pointing."""

from fractions import Fraction

import pytest
from attrs import evolve
from rich.segment import Segment
from textual import events

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.files import DATA, read_toml
from dungeons_tui.content.language import translator
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.delve.model.world import Doorway, Item, Room
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage.save import read_save, write_save, write_state
from dungeons_tui.ui.games.delve.cues import DelveCues
from dungeons_tui.ui.games.delve.fight_picture import fight
from dungeons_tui.ui.games.delve.map import in_colour, in_signs, routes
from dungeons_tui.ui.games.delve.map.looks import Look, look_of
from dungeons_tui.ui.games.delve.map.room_map import RoomMap
from dungeons_tui.ui.games.delve.map.scales import CELLS, LARGE, MEDIUM, SCALES, SMALL
from dungeons_tui.ui.screens.play.playback.cues import FOE, Pose
from dungeons_tui.ui.screens.play.playback.frames import frames
from dungeons_tui.ui.toolkit.draw_context import DrawContext
from dungeons_tui.ui.toolkit.lines import width_of
from dungeons_tui.ui.toolkit.theme import AsciiFilter
from tests.ui.pilot import playing

say = translator("en")


def room(doors="#.#.", **holds):
    return Room("crypt", doors, **{"visited": True, "paid": True, "region": "crypts", **holds})


@pytest.fixture
def corridor(campaign):
    """The party is at the entrance. Rooms run east to a chest, and a monster waits in the west."""
    made = campaign(
        "Ann:warrior:iron-sword,iron-axe,leather-armour", game="delve", moves=["descend"]
    )
    made.close()
    save = read_save(made.path)
    rooms = {
        "0,0": Room("entrance", "#.#.", visited=True, paid=True),
        "-1,0": room("#.##", monster="skeleton"),
        "1,0": room(),
        "2,0": room(),
        "3,0": room("L.#.", chest="locked", doorways=(Doorway("east", "forge", "heat"),)),
    }
    state = evolve(save.state, world=evolve(save.state.world, rooms=rooms, lair="9,9"))
    write_save(made.path, save.game, save.header, write_state(save.game, state))
    with Campaign.open(made.path) as opened:
        yield opened


def text(lines):
    return "\n".join("".join(part for part, _tone in line) for line in lines)


def drawn(view, room_map, size, colourful=True):
    room_map.follow(view.world, view.world.group.at, *size)
    return room_map.draw(say, view, {}, colourful=colourful)


@pytest.mark.parametrize("draw", [in_colour.tile, in_signs.tile])
@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("tint", ["cursor", "ping"])
def test_bare_rock_shows_that_it_is_pointed_at(draw, scale, tint):
    assert draw(Look(tint=tint), scale) != draw(Look(), scale)


def test_every_place_has_furniture_with_a_picture_and_a_sign():
    sheet = read_toml(DATA / "delve/map.toml")
    assert set(sheet["places"]) == {place.id for place in load_game("delve").content.room}
    assert set(sheet["places"].values()) == set(sheet["signs"]) <= set(sheet["small"])


@pytest.mark.parametrize("draw", [in_colour.tile, in_signs.tile])
@pytest.mark.parametrize("scale", SCALES[1:])
def test_whatever_is_left_in_a_room_has_its_own_sign_even_in_ascii(corridor, draw, scale):
    view, seen = corridor.view(PARTY), set()
    event = view.content.event[0].id
    left = {"monster": "skeleton", "trap": "spiked-pit", "obstacle": "chasm", "event": event}
    left |= {"chest": "shut", "items": (Item("torch"),), "relic": True}
    for (key, value), sign in zip(left.items(), "M^≈&$!✦", strict=True):
        there = evolve(view, world=view.world.chart("1,0", room(**{key: value})))
        tile = draw(look_of(say, there, "1,0"), scale)
        assert sign in text(tile)
        assert [width_of(line) for line in tile] == [scale.across] * scale.lines
        seen.add(sign)
    assert len(set(AsciiFilter().apply([Segment(sign) for sign in (*seen, "⌂")], None))) == 8


def test_a_large_room_tells_its_name_without_colour_and_an_unknown_one_its_door_sign(corridor):
    view = corridor.view(PARTY)
    assert "Crypt" in text(in_signs.tile(look_of(say, view, "1,0"), LARGE))
    assert "#" in text(in_signs.tile(look_of(say, view, "3,0"), SMALL))
    for draw in (in_colour.tile, in_signs.tile):
        assert "handle" in text(draw(look_of(say, view, "4,0"), LARGE))


@pytest.mark.parametrize("scale", [SMALL, MEDIUM])
def test_a_smaller_room_shows_its_furniture_without_colour(corridor, scale):
    crypt = look_of(say, corridor.view(PARTY), "1,0")._replace(things=())
    assert text(in_signs.tile(crypt, scale)).count("+") == 2
    assert text(in_signs.tile(crypt._replace(place="cistern"), scale)).count("~") == 2


@pytest.mark.parametrize(
    ("size", "scale"), [((33, 13), SMALL), ((73, 20), MEDIUM), ((112, 37), LARGE)]
)
def test_the_scale_suits_the_pane_and_drawing_changes_nothing(corridor, size, scale):
    view, room_map = corridor.view(PARTY), RoomMap()
    first, kept = drawn(view, room_map, size), dict(vars(room_map))
    assert room_map.window.scale == scale
    assert (len(first), {width_of(line) for line in first}) == (size[1], {size[0]})
    assert room_map.draw(say, view, {}, colourful=True) == first
    assert vars(room_map) == kept


@pytest.mark.parametrize("colourful", [True, False])
def test_zooming_out_ends_with_the_party_and_the_relic_both_in_sight(corridor, colourful):
    view, room_map = corridor.view(PARTY), RoomMap()
    assert "✦" not in text(drawn(view, room_map, (33, 13), colourful))
    for _key in SCALES:
        room_map.zoom(-1)
        whole = text(drawn(view, room_map, (33, 13), colourful))
    assert room_map.window.scale == CELLS  # 12 rooms across and 11 down
    assert {"✦", "M", "$", view.world[1].glyph} <= set(whole)


def test_a_wanderer_may_come_in_each_cleared_room_but_the_entrance(corridor):
    view = corridor.view(PARTY)
    quiet = 1 - Fraction(1, view.content.numbers.wanderer_die)
    assert routes.wanderer_chance(view, ["1,0", "2,0", "3,0", "4,0"]) == 1 - quiet**3
    assert routes.wanderer_chance(view, ["0,0", "-1,0"]) == 0


def test_a_journey_is_played_out_room_by_room_and_a_step_is_not(corridor):
    def rooms_shown(action, dice):
        before, cues = corridor.view(PARTY), DelveCues()
        turn, after = corridor.command(action, PARTY, dice), corridor.view(PARTY)
        made = frames(cues, [turn], before, after)
        return [cues.posed(before, after, frame.pose).world.group.at for frame in made]

    assert rooms_shown("travel 3 0", [2, 2, 2]) == ["1,0", "2,0", "3,0"]
    assert rooms_shown("go west", [2]) == []


@pytest.mark.parametrize(("width", "height"), [(33, 13), (112, 37)])
def test_a_fight_leads_with_the_move_and_shows_a_blow_on_its_target(corridor, width, height):
    corridor.command("luck Ann never", PARTY, [])
    corridor.command("go west", PARTY, [1])
    view, context = corridor.view(PARTY), DrawContext(say, width, height, False, width > 60)

    def lines(**marks):
        return fight(context, view, view.phase, Pose({}, {}, marks, "")).lines

    calm = text(lines())
    assert len(lines()) <= height
    assert "Ann" in text(lines()[:3])
    assert "Ann: armour 4/4" in calm
    for who in (FOE, "Ann"):
        struck = text(lines(**{who: ("−3", "threat")})).splitlines()
        [at] = (y for y, line in enumerate(struck) if "−3" in line)
        assert (f"/{view.phase.hp}  −3" in struck[at]) == (who == FOE)


async def test_the_cursor_shows_the_risk_and_only_enter_sets_out(corridor):
    async with playing(corridor) as player:
        last = corridor.journal.last
        await player.press("t")
        assert "1 step away. There: Skeleton" in player.screen
        await player.press("t")
        assert "3 steps away. Chance of a wanderer on the way: 14%." in player.screen
        await player.press("up")  # behind the locked door
        assert "No safe way" in player.screen
        await player.press("enter", "escape", "less_than_sign", "ctrl+left")
        assert (player.page, corridor.journal.last) == ("PlayScreen", last)
        await player.press("t", "right", "right", "enter")
        assert corridor.view(PARTY).world.group.at == "1,0"


async def test_one_click_points_at_a_room_and_the_next_travels_there(corridor):
    async with playing(corridor) as player:
        pane = player.app.screen.query_one("#picture").region
        [(x, y)] = [
            (line.index("M"), y)
            for y, line in enumerate(player.lines[:15])
            if " M " in line[: pane.width]
        ]
        for expected in ("0,0", "1,0"):
            for kind in (events.MouseDown, events.MouseUp):
                at = x + 2 * SMALL.across
                player.app.post_message(kind(None, at, y, 0, 0, 1, *[False] * 3))
            await player.settle()
            assert corridor.view(PARTY).world.group.at == expected
