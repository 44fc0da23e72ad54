"""Build the wheel, install it alone in a new venv, and play it outside the checkout."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from scripts.terminal import Terminal

ROOT = Path(__file__).parent.parent


def install(folder: Path) -> Path:
    # `build` makes the wheel from the source archive, so both are checked.
    subprocess.run([sys.executable, "-m", "build", "-q", "-o", folder, ROOT], check=True)
    [wheel] = folder.glob("*.whl")
    venv.create(folder / "venv", with_pip=True)
    pip = [f"{folder}/venv/bin/pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--constraint", ROOT / "constraints.txt", wheel], check=True)
    return folder / "venv/bin/dungeons"


def play(dungeons: Path, folder: Path) -> None:
    """In Russian, so that the catalogue is needed as well as the data and the stylesheet."""
    environment = {"DUNGEONS_HOME": str(folder / "home"), "LANGUAGE": "ru", "PYTHONPATH": ""}
    with Terminal([dungeons], environment, folder=folder) as terminal:
        terminal.wait_for("Новая игра")
        terminal.send(*["enter"] * 5)
        terminal.wait_for("ищет путь")
        terminal.send("ctrl+q")
        if terminal.wait_for_exit() != 0:
            raise RuntimeError(f"The app failed on leaving:\n{terminal.text}")
    [save] = (folder / "home/saves").glob("*.journal.toml")
    name = save.name.removesuffix(".journal.toml")
    for command in (["auto", name, "--steps", "500"], ["verify", name]):
        subprocess.check_output([dungeons, *command], cwd=folder, env={**os.environ, **environment})


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        play(install(Path(folder)), Path(folder))
    print("The wheel installs and plays.")


if __name__ == "__main__":
    main()
