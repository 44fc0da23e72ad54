"""Shows a page of text for the GM to read."""

from dungeons_tui.engine.text import _
from dungeons_tui.ui.toolkit.text_page import TextPage


class GmPage(TextPage):
    HEADING = _("For the GM")
    ABOUT = _("Players do not see this page.")
