"""Shows an event: its picture and text in place of the map, and its options as rows."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.authoring.room_content import SCENERY, scenery
from dungeons_tui.games.delve.model.content import Option
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.phases.at_event import ABSTAIN, AtEvent, Choose, ballots
from dungeons_tui.games.delve.story.options import event_here
from dungeons_tui.games.delve.text.stakes import gist
from dungeons_tui.ui.art import FIGURES, figure_of, sprite
from dungeons_tui.ui.portraits import largest
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.offer_rows import odds_columns
from dungeons_tui.ui.toolkit.draw_context import DrawContext
from dungeons_tui.ui.toolkit.lines import Line, centre, centre_vertically, prose, width_of
from dungeons_tui.ui.toolkit.menu import Row
from dungeons_tui.ui.toolkit.pane import Panel
from dungeons_tui.ui.toolkit.sprites import Sprite, doubled, lines_of

_COLUMN = 88
_FEWEST_ROWS = 11  # that the picture keeps, however long the options are
_ROW = 36  # the cells that a small screen has for an option's name and its figures


def _votes(view: View) -> Iterator[Text]:
    options = event_here(view).options
    for ballot in ballots(view):
        other = "—" if ballot.option == ABSTAIN else _("Walk on")
        choice = options[ballot.option].name if ballot.option in options else other
        yield join((view.world[ballot.voters[0]].name, choice), ": ")


def _all_stakes(context: DrawContext, view: View, width: int) -> Iterator[Line]:
    for option in event_here(view).option:
        choice = Choose(option.id)
        refusal = choice.refusal(view)
        yield []
        yield from prose(context.say(option.name), width, "quiet" if refusal else "gold")
        yield from prose(context.say(refusal or choice.explain(view)), width, "quiet")


def _scenery(name: str, large: bool) -> Sprite:
    """Draw an event's scenery. Scenery is drawn at one size only."""
    picture = sprite(SCENERY, name, False)
    return doubled(picture) if large else picture


def event_panel(context: DrawContext, view: View) -> Panel:
    """Draw the event. The words come first: the picture gets the room that they leave."""
    assert isinstance(view.phase, AtEvent)
    say, event, width = context.say, event_here(view), min(context.width, _COLUMN)
    words = [centre(line, context.width) for line in prose(say(event.about), width)]
    words += [
        centre(line, context.width) for line in prose(say(join(_votes(view), "; ")), width, "magic")
    ]
    margin: Line = [(" " * ((context.width - width) // 2), "plain")]
    stakes = [margin + line for line in _all_stakes(context, view, width)]
    spare, own = context.height - len(words), event.picture in scenery()
    figure = partial(_scenery, event.picture) if own else figure_of(FIGURES, event.picture)
    room = max(spare - len(stakes) - 1, _FEWEST_ROWS) if context.large else min(spare, _FEWEST_ROWS)
    art = lines_of(largest(figure, context.width, room), context.solid)
    art = [centre(line, context.width) for line in art] if len(art) <= spare else []
    lines = [*art, *([[]] if art and len(art) < spare else []), *words]
    if len(lines) + len(stakes) <= context.height:
        lines += stakes
    region = view.content.regions.get(view.world.room.region)
    caption = say(region.name) if region and context.large else ""
    return Panel(centre_vertically(lines, context.height), say(event.name), caption)


def option_rows(page: CampaignPage, offers: list[Offer]) -> Iterator[Row]:
    """List the options, those that are open first, and a row for sending somebody else."""
    now, others = page.session.now, []
    for offer in sorted(offers, key=lambda offer: offer.refusal is not None):
        choice = offer.action
        assert isinstance(choice, Choose)
        row = page.row(offer)
        clipped = _is_clipped(page, offer.label, offer)
        row = evolve(row, about=join((offer.label, offer.explanation), " — ")) if clipped else row
        option = event_here(offer.view).options[choice.option]
        yield (
            row
            if option.failure or offer.refusal or offer.deaths
            else _with_gist(page, row, option)
        )
        heroes = (h for h in choice.volunteers(offer.view) if h is not choice.hero(offer.view))
        if option.failure or option.hp or option.luck or option.offering or option.restricted:
            others += [now.offer(Choose(choice.option, hero.id)) for hero in heroes]
    if able := [offer for offer in others if offer.refusal is None]:
        row = page.folded("others", _("Send another hero…"), able, _with_hero)
        if len(able) > 1:
            row = evolve(row, value=[], subject=None, about=_WHO)
        elif _is_clipped(page, row.label, able[0]):
            about = join((row.label, able[0].explanation), " — ")
            row = evolve(row, label=_("Send {name}", name=_hero_name(able[0])), about=about)
        yield row


def _with_gist(page: CampaignPage, row: Row, option: Option) -> Row:
    """Put an option's price and prize in its row, or as much of them as fits."""
    price, prize = map(page.app.say, gist(page.session.view, option))
    cost: Line = [(price, "bad")] * bool(price)
    gain: Line = [(prize, "bad" if option.result.fight or option.result.hurt else "good")]
    shorter = [(row.label, value) for value in (cost or gain, [])]
    return evolve(row, value=[*cost, *[(" ", "plain")] * len(cost), *gain], shorter=lambda: shorter)


def _is_clipped(page: CampaignPage, label: Text, offer: Offer) -> bool:
    figures = width_of(odds_columns(page.app.say, offer))
    return bool(figures) and len(page.app.say(label)) + figures > _ROW


_WHO = _("An option goes to the hero with the best die, and then the most HP, unless you say.")


def _hero_name(offer: Offer) -> str:
    assert isinstance(offer.action, Choose)
    return offer.action.hero(offer.view).name


def _with_hero(offer: Offer) -> Text:
    return join((_hero_name(offer), offer.label), ": ")
