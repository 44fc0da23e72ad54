"""A weekly campaign at one hosted table, played by keys, with the host restarted each evening."""

from dungeons_tui.campaign import adventures, hall_of_fame
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.cli import run
from dungeons_tui.engine.game import Setup
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options

DOWN, RIGHT, ESCAPE = "\x1b[B", "\x1b[C", "\x1b[27u"


def tale(name, place, relic, *more):
    """Both adventures have the same ids."""
    start = {"id": "start", "name": place, "map": "......", "entrance": [0, 0]}
    return {
        "format": 1,
        "name": name,
        "item": [{"id": "relic", "name": relic}],
        "location": [start, *more],
        "scene": [{"id": "gift", "on": "enter", "give": ["relic"]}],
    }


async def choose(client, app, *labels):
    for label in labels:
        await client.see(label)
        menu = app.screen.menu
        at = next(n for n, row in enumerate(menu.choices) if app.say(row.label).startswith(label))
        client.send(DOWN * (at - menu.choices.index(menu.current)) + "\r")


async def test_three_evenings_two_adventures_and_an_edit_between_them(serve):
    path, setup = paths.save_path("weekly"), Setup(("Ann:fighter",))
    game = load_game("dmd").with_adventure(tale("The Mill", "Millyard", "Old coin"))
    host = await serve(Campaign.create(path, game, setup, Options(), "1"))
    invites, file = host.table.invites(), host.table.folder / "files" / "next week.toml"
    adventures.write(file, tale("The Tower", "Gatehouse", "Glass eye"))

    # The first adventure ends, and the second begins with everybody still at the table.
    gm, ann = await host.join("gm"), await host.join("Ann")
    await gm.command("place dagger 4,0")
    await gm.command("finish victory")
    await choose(gm, host.app("gm"), "Yes")
    await ann.see("Wait for the GM")
    await choose(gm, host.app("gm"), "Go on to another adventure", "The Tower")
    await ann.see("Gatehouse")
    ann.send(RIGHT * 2)
    await gm.command("quest Climb")
    await ann.see("New quest")
    assert not (ann.closed or gm.closed)
    await host.close()

    # Between evenings the GM adds a room, and walls up the cell that Ann is on.
    secret = {"id": "vault", "name": "Zyzzyva's vault"}
    changed = tale("The Tower", "Gatehouse", "Glass eye", secret)
    changed["location"][0]["map"] = "..#..."
    adventures.write(file, changed)
    assert run(["add", str(path), "--adventure", str(file)]) == 0

    # The second evening: the same invites, a new location, and the editor at the table.
    host = await serve(Campaign.open(path))
    assert host.table.invites() == invites
    gm, ann = await host.join("gm"), await host.join("Ann")
    assert host.campaign.state.world.leader.at == (1, 0)
    gm.send("O")
    await choose(gm, host.app("gm"), "Empty hall")
    gm.send("Quixote's inn\r")
    await choose(gm, host.app("gm"), "Not yet")
    gm.send("E")
    await gm.see("Adventure editor")
    gm.send(RIGHT + " " + ESCAPE)
    await choose(gm, host.app("gm"), "Apply it to the campaign")
    await gm.lose_sight_of("Adventure editor")
    await gm.command("narrate Goodnight")
    await ann.see("Goodnight")
    assert [word for word in (b"Zyzzyva", b"Quixote") if word in ann.received] == []
    assert str(host.table.folder).encode() not in gm.received
    inn = host.campaign.game.content.adventure.location[-1]
    assert inn.rows[inn.entrance[1]][inn.entrance[0] + 1] == "#"
    await host.close()

    # The third evening: back to the mill, which is as it was left.
    host = await serve(Campaign.open(path))
    gm, ann = await host.join("gm"), await host.join("Ann")
    await gm.command("revisit mill")
    await ann.see("╭ Millyard")
    ann.send("i")
    await ann.see("Old coin")
    await ann.see("Glass eye")
    world = host.campaign.state.world
    assert [(pile.at, pile.items) for pile in world.site("start").piles] == [((4, 0), ("dagger",))]
    assert "Climb" in [page.title.en for page in world.notebook]
    await host.close()
    assert verify(path).sound
    assert [row.progress.en for row in hall_of_fame.read_entries()] == ["The Mill · Victory"]
