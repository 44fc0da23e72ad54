"""Build the wheel and try it outside the checkout, as users will get it.

It is installed three times, each in a venv of its own: with the pinned versions, with no
constraints, and with the lowest versions that pyproject.toml allows.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from scripts.terminal import Terminal

ROOT = Path(__file__).parent.parent
_TEST_TOOLS = ("pytest", "pytest-asyncio", "pyte")
# Quick, and between them they use every dependency.
_TESTS = (
    "tests/content/test_images.py",
    "tests/hosting/test_released_home.py",
    "tests/remote/ssh/test_getting_in.py",
    "tests/remote/ssh/test_limits.py::test_32_seats_can_come_at_once_from_one_address",
    "tests/remote/ssh/test_safety.py",
    "tests/remote/ssh/test_textual.py::test_each_seat_has_its_own_colour_depth",
    "tests/remote/web/test_safety.py",
    "tests/remote/web/test_tls.py",
    "tests/ui/screens/hosted/test_links.py::test_the_cells_show_the_codes_modules_black_on_white",
)


def lowest_versions() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = []
    for dependency in project["dependencies"]:
        if not (bound := re.match(r"([\w.-]+)[>=]=([\w.]+)", dependency)):
            raise ValueError(f"Give {dependency} a lower bound in pyproject.toml.")
        pins.append(f"{bound[1]}=={bound[2]}")
    return pins


def build(folder: Path) -> Path:
    # `build` makes the wheel from the source archive, so both are checked.
    subprocess.run([sys.executable, "-m", "build", "-q", "-o", folder, ROOT], check=True)
    [wheel] = folder.glob("*.whl")
    return wheel


def install(folder: Path, *requirements: str | Path) -> None:
    pip = [sys.executable, "-m", "pip", "--python", str(folder / "venv/bin/python"), "install"]
    quickly = ["--quiet", "--disable-pip-version-check", "--no-compile"]
    subprocess.run([*pip, *quickly, *requirements], check=True)


def run_tests(folder: Path) -> None:
    """Run a copy of the tests, beside which there is no source to import by mistake."""
    for name in ("tests", "scripts"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    pins = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    install(folder, *(pin for pin in pins if pin.partition("==")[0] in _TEST_TOOLS))
    pytest = [str(folder / "venv/bin/pytest"), "--quiet", f"--basetemp={folder / 'tmp'}"]
    subprocess.run([*pytest, *_TESTS], cwd=folder, env={**os.environ, "PYTHONPATH": ""}, check=True)


def play(dungeons: Path, folder: Path) -> None:
    """Play in Russian, so that the catalogue is needed as well as the data and the stylesheet."""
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


def serve_page(dungeons: Path, folder: Path) -> None:
    """Host a game with links, and fetch both pages and every file that they lead to."""
    environment = {**os.environ, "DUNGEONS_HOME": str(folder / "home"), "PYTHONPATH": ""}
    subprocess.check_output([dungeons, "new", "expedition", "web"], cwd=folder, env=environment)
    command = [str(dungeons), "host", "web", "--json", "--port", "0", "--web-port", "0"]
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE) as host:
        try:
            assert host.stdout is not None
            site = json.loads(host.stdout.readline())["links"]["gm"].partition("#")[0]
            paths = ["", "lines"]
            for path in paths:  # the list grows, and a file that is missing raises
                with build_opener(ProxyHandler({})).open(site + path, timeout=60) as answer:
                    names = re.findall(r'"(?:static|\.)/(\w+\.(?:js|css))"', answer.read().decode())
                paths += {f"static/{name}" for name in names} - {*paths}
        finally:
            host.terminate()
    if "static/terminal.js" not in paths:
        raise RuntimeError(f"The page does not lead to its terminal, only to {paths}.")


def check(wheel: Path, versions: str) -> None:
    folder = wheel.parent / versions
    venv.create(folder / "venv", symlinks=True)
    pinned = ["--constraint", str(ROOT / "constraints.txt")]
    install(folder, wheel, *{"pinned": pinned, "newest": [], "lowest": lowest_versions()}[versions])
    play(folder / "venv/bin/dungeons", folder)  # before the test tools can supply what it lacks
    serve_page(folder / "venv/bin/dungeons", folder)
    if versions != "pinned":  # `make test` has those
        run_tests(folder)
    print(f"The wheel works with the {versions} versions.", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(2) as pool:
        list(pool.map(partial(check, build(Path(folder))), ("newest", "lowest", "pinned")))


if __name__ == "__main__":
    main()
