"""What a player is told when the program itself fails."""

from __future__ import annotations

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.cli.common import Shell
from dungeons_tui.engine.text import _
from dungeons_tui.profile import crash_reports

CRASHED = 70  # EX_SOFTWARE


def tell_of_a_crash(
    shell: Shell, error: BaseException, campaign: Campaign | None, where: str
) -> int:
    """Returns the exit status."""
    report = crash_reports.write_report(error, campaign, where)
    shell.warn(_("Dungeons has stopped because of a fault of its own. Sorry."))
    if campaign and crash_reports.is_safe(campaign):
        safe = _("The campaign “{title}” is safe, with every action.", title=campaign.title)
        shell.warn(safe)
    elif campaign:
        shell.warn(
            _(
                "The campaign “{title}” could not be read back as it was. "
                "“dungeons verify” checks it, and “dungeons restore” brings back its backup.",
                title=campaign.title,
            )
        )
    if report:
        shell.warn(_("A report for the developers is in {path}", path=str(report)))
    else:
        shell.warn(_("No report could be written. The fault: {fault}", fault=repr(error)))
    return CRASHED


def tell_of_a_failed_command(shell: Shell, error: BaseException) -> int:
    return tell_of_a_crash(shell, error, crash_reports.at_hand(Campaign, error), "a command")
