from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options

GAMES = ("expedition", "delve", "dmd")
SECRETS = ("create Xyzzy 9 9 1 hidden", "note Plugh", "whisper Bob Frobozz", "secret 1d20")


def played(game, steps, **options):
    """A campaign that the plain bot has played, and every state that it has been in."""
    campaign = Campaign.create(
        paths.save_path(game), load_game(game), Setup(), Options(**options), "3"
    )
    states = [campaign.state]
    while len(states) <= steps and not campaign.over:
        campaign.play_bot_move(campaign.game.bot("plain"), PARTY)
        states.append(campaign.state)
    campaign.save()
    return campaign, states


def keep_secrets(campaign):
    """In a DmD campaign of Ann and Bob. Ann may know of none of them."""
    for text in ("narrate Rain.", *SECRETS, "narrate Sun.", "remove Xyzzy", "narrate Snow."):
        campaign.command(text, GM)
