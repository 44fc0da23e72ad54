import pytest
from attrs import evolve

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import PARTY
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths as folders
from dungeons_tui.storage.save import Options, read_save, write_save, write_state
from dungeons_tui.ui.toolkit.drawing_app import DrawingApp


@pytest.fixture
def campaign():
    """An open campaign. A move is action text and, after a bar, its dice."""

    def make(*heroes, moves=(), coins=3, name="test", game="expedition", **options):
        path = folders.save_path(name)
        Campaign.create(path, load_game(game), Setup(heroes), Options(**options), "1").close()
        if coins != 3:
            save = read_save(path)
            world = save.state.world
            party, purse = ("heroes", "gold") if game == "delve" else ("characters", "coins")
            rich = tuple(evolve(one, **{purse: coins}) for one in getattr(world, party))
            state = evolve(save.state, world=evolve(world, **{party: rich}))
            write_save(path, save.game, save.header, write_state(save.game, state))
        made = Campaign.open(path)
        for move in moves:
            text, _bar, faces = move.partition("|")
            made.command(text, PARTY, [int(face) for face in faces.split()])
        made.notices.clear()
        return made

    return make


@pytest.fixture
def few_colours(monkeypatch):
    """A terminal on which a map is drawn in signs, so that a test can read its ground."""
    monkeypatch.setattr(DrawingApp, "colourful", False)
