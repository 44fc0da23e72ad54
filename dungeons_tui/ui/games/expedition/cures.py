"""Makes the town's rows that buy a potion or an Elixir and use it, with one key."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.expedition.items.shop import Buy
from dungeons_tui.games.expedition.model.content import Power
from dungeons_tui.games.expedition.model.world import Character, View
from dungeons_tui.games.expedition.phases.town import Town
from dungeons_tui.games.expedition.rules.healing import Potion, Revive, patient
from dungeons_tui.games.expedition.rules.stats import missing_hp
from dungeons_tui.games.expedition.text.rulebook import ware_effect
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.toolkit.menu import Row


def potion_rows(page: CampaignPage) -> Iterator[Row]:
    """Offer a potion for the weakest. The row stays when all are well, to catch a spare Enter."""
    view: View = page.session.view
    hurt = [one for one in view.world.living if missing_hp(view.content, one)]
    if hurt:
        weakest = min(hurt, key=lambda one: one.hp)
        label = _("Buy a potion for {patient}", patient=patient(view, weakest.id))
        yield from _rows(page, "potion_die", Potion, weakest, label)
    elif view.world.trip.number:
        yield Row("potion_die", _("Buy a potion"), refusal=_("Nobody is hurt."))


def elixir_rows(page: CampaignPage) -> Iterator[Row]:
    view: View = page.session.view
    one = view.world[page.member.id]
    if isinstance(view.phase, Town) and one in view.world.revivable:
        yield from _rows(page, "revives_with", Revive, one, _("Buy an Elixir and revive"))


def _rows(
    page: CampaignPage, power: Power, use: type[Potion | Revive], one: Character, label: Text
) -> Iterator[Row]:
    """Yield the row, if the shop has such a ware. The richest whom this seat runs pays."""
    session, content = page.session, page.session.view.content
    ware = content.cheapest(lambda ware: getattr(ware.effects, power))
    payers = sorted(session.view.world.living_heroes, key=lambda hero: -hero.coins)
    if ware is None or not payers:
        return
    offers = [session.now.offer(Buy(hero.id, ware.id)) for hero in payers]
    buy = next((offer for offer in offers if offer.refusal is None), offers[0])
    payer = payers[offers.index(buy)]

    def buy_and_use() -> None:
        session.act(buy.action, buy.view)
        session.act(use(payer.id, one.id))

    about = _("{name} pays. {effect}", name=payer.name, effect=ware_effect(content, ware))
    price = [(f"{ware.price} ¤", "gold")]
    yield Row(power, label, partial(page.change, buy_and_use), price, about, buy.refusal)
