"""Campaigns to test with, and ways to spoil their files."""

import shutil
import zlib

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.language import translator
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.state import GM
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options

HEROES = ("Brog:orc:warrior", "Мира:elf:mage")
# Five actions, and so entries 2 to 6. The last two roll dice.
OPENING = ("give Brog Мира 1", "buy Brog torch", "buy Мира map", "depart", "path Brog")

say = translator("en")


def create(name="tale", seed="1", heroes=HEROES, **options):
    game = load_game("expedition")
    return Campaign.create(paths.save_path(name), game, Setup(heroes), Options(**options), seed)


def play(campaign, *actions):
    """The state after each action."""
    states = []
    for action in actions:
        campaign.command(action, GM)
        states.append(campaign.state)
    return states


def played(name="tale", actions=OPENING, **settings):
    """A campaign that has been played and closed."""
    with create(name, **settings) as campaign:
        play(campaign, *actions)
    return campaign


def kill(campaign):
    """Leave the files as the death of the process would: with no last snapshot."""
    backup = paths.backup_of(campaign.path)
    files = {path: path.read_bytes() for path in (campaign.path, backup) if path.exists()}
    campaign.close()
    backup.unlink(missing_ok=True)
    for path, data in files.items():
        path.write_bytes(data)


def read_without_opening(path):
    return Campaign.open(path, to_write=False)


def standing(campaign):
    """The actions in the log, the oldest first. A base is an empty one."""
    return [turn.action for turn in campaign.history(GM)][::-1]


def notices(campaign):
    return " ".join(map(say, campaign.notices))


def files_in(folder):
    """Every file's bytes. An empty lock file holds nothing that could be lost."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def edit(path, old, new):
    data = path.read_bytes()
    assert old.encode() in data
    path.write_bytes(data.replace(old.encode(), new.encode(), 1))


def rewrite_entry(journal, number, old, new):
    """Change an entry and mend its checksum."""
    lines = journal.read_bytes().splitlines()
    at = next(at for at, line in enumerate(lines) if line.startswith(b"%d = " % number))
    body = lines[at].rpartition(b" # ")[0]
    assert old.encode() in body
    body = body.replace(old.encode(), new.encode(), 1)
    lines[at] = b"%s # %08x" % (body, zlib.crc32(body))
    journal.write_bytes(b"\n".join(lines) + b"\n")


def put_journal(source, beside):
    shutil.copyfile(source.journal.path, beside.journal.path)
