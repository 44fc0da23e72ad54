"""Runs the `dungeons` command with Hoard added: `python -m examples.hoard`."""

from dungeons_tui.cli import main
from dungeons_tui.outside_games import add_game
from examples.hoard import INFO
from examples.hoard.game import load
from examples.hoard.screen import SCREENS

add_game(INFO, load, SCREENS)
main()
