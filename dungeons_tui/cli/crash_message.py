"""Says what a player is told when the program itself fails."""

from __future__ import annotations

from dungeons_tui.campaign import crash_reports
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.cli.common import Console
from dungeons_tui.engine.text import _

CRASHED = 70  # EX_SOFTWARE


def report_crash(
    console: Console, error: BaseException, campaign: Campaign | None, where: str
) -> int:
    """Write a crash report, tell the player of it, and return the exit status."""
    report = crash_reports.write_report(error, campaign, where)
    console.warn(_("Dungeons has stopped because of a fault of its own. Sorry."))
    if campaign and crash_reports.is_safe(campaign):
        safe = _("The campaign “{title}” is safe, with every action.", title=campaign.title)
        console.warn(safe)
    elif campaign:
        console.warn(
            _(
                "The campaign “{title}” could not be read back as it was. "
                "“dungeons verify” checks it, and “dungeons restore” brings back its backup.",
                title=campaign.title,
            )
        )
    if report:
        console.warn(_("A report for the developers is in {path}", path=str(report)))
    else:
        console.warn(_("No report could be written. The fault: {fault}", fault=repr(error)))
    return CRASHED


def report_failed_command(console: Console, error: BaseException) -> int:
    campaign = crash_reports.find_in_traceback(Campaign, error)
    return report_crash(console, error, campaign, "a command")
