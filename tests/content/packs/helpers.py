import tomllib

from dungeons_tui.games import homebrew
from dungeons_tui.games.registry import load_game


def text_of(game, body):
    return f'format = 1\ngame = "{game}"\nname = "Test"\n{body}\n'


def written(folder, game, body, name="pack.toml"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text_of(game, body), encoding="utf-8")
    return folder / name


def packed(game, *bodies):
    rules = load_game(game)
    for body in bodies:
        rules = homebrew.with_pack(rules, tomllib.loads(text_of(game, body)))
    return rules


YETI = 'creature = [{ id = "yeti", name = "Yeti", hp = 30, defence = 11 }]'
