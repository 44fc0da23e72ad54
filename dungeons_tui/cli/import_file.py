"""Defines the command that converts another tool's map or monsters."""

from __future__ import annotations

import gc
import shlex
from pathlib import Path

import click

from dungeons_tui.cli.common import JSON, Console, command, option
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _, join

_SUBJECTS_SHOWN = 4


@command("import", _("Convert another tool's map to a DmD adventure, or its monsters to a pack."))
@click.argument("file")
@option("-o", "--out", text=_("The TOML file to write."), required=True, metavar="OUT")
@option("--force", text=_("Replace OUT if it exists."), is_flag=True)
@JSON
def import_(console: Console, file: str, out: str, force: bool, as_json: bool) -> None:
    from dungeons_tui.cli.output_files import check_target
    from dungeons_tui.importers.detection import convert
    from dungeons_tui.importers.report import CHANGES
    from dungeons_tui.storage.atomic_write import replace_file

    source, target = Path(file), Path(out)
    check_target(target, force=force)
    gc.disable()  # all that an import makes is needed to its end
    try:
        imported = convert(source)
    finally:
        gc.enable()
    if target.exists() and (not target.is_file() or target.samefile(source)):
        raise InvalidError(_("{path} cannot be replaced. Name another file.", path=out))
    replace_file(target, imported.toml.encode())
    if as_json:
        report = [
            {"kind": one.change, "text": console.say(text), "subjects": [*map(console.say, some)]}
            for one in imported.remarks
            for text, some in one.itemized()
        ]
        kind = "adventure" if imported.locations else "pack"
        facts = {"format": imported.format, "kind": kind, "name": imported.name, "out": out}
        console.dump(facts | imported.figures | {"report": report})
        return
    console.tell(join((imported.name, imported.summary), ": "))
    for change, heading in CHANGES.items():
        if remarks := [one for one in imported.remarks if one.change == change]:
            console.tell(join((heading, ":"), ""))
            for remark in remarks:
                console.tell(join(("  ", remark.told(_SUBJECTS_SHOWN)), ""))
    flag = "--adventure" if imported.locations else "--pack"
    line = f"dungeons new dmd SAVE {flag} {shlex.quote(out)}"
    console.tell(_("To play: {command}", command=line))


COMMANDS = (import_,)
