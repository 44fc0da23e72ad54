"""This arranges the offers as menu rows: the party's first, then the selected character's."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _, join, signed
from dungeons_tui.games.expedition.combat.rounds import Everyone, Help, RoundRoll
from dungeons_tui.games.expedition.items.shop import Buy, Sell
from dungeons_tui.games.expedition.items.trading import Give, Take
from dungeons_tui.games.expedition.model.world import View
from dungeons_tui.games.expedition.phases.base import own_waiting
from dungeons_tui.games.expedition.phases.departure import Depart, TakeJob
from dungeons_tui.games.expedition.phases.fight import Fight
from dungeons_tui.games.expedition.phases.town import Retire, Town
from dungeons_tui.games.expedition.phases.traps import Cover
from dungeons_tui.games.expedition.rules.healing import Heal, Potion, Revive, Touch
from dungeons_tui.games.expedition.rules.party import Lead, Replace, character_of
from dungeons_tui.games.expedition.rules.spells import Cast
from dungeons_tui.games.expedition.rules.tavern import Gamble
from dungeons_tui.ui.games.expedition import cures
from dungeons_tui.ui.games.expedition.story_pages import JobBoard, TalePage, tale_title
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.party_controls import hero_heading
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows
from dungeons_tui.ui.toolkit.page import Page

with on_first_use():
    from dungeons_tui.ui.games.expedition import forms

MAGIC = (Cast, Heal, Touch, Potion, Revive)
_AIDS = (*MAGIC, Help, Cover, Lead)
# Several offers of one of these verbs share a row, which opens a list of them.
_FOLDED: dict[type[Action], Text] = {
    Help: _("Help another…"),
    Cover: _("Clear the way for…"),
    Heal: _("Heal…"),
    Touch: _("Healing touch…"),
    Potion: _("Give a potion…"),
    Revive: _("Use the Elixir…"),
    Take: _("Take an item instead…"),
}


def action_of(row: Row | None) -> Action | None:
    return row.subject.action if row and isinstance(row.subject, Offer) else None


def choices(page: CampaignPage, open_shop: Callback) -> Rows:
    view, offers, member = page.session.view, page.session.now.offers, page.member
    party = [
        _party_row(page, offer)
        for offer in offers
        if character_of(offer.action) is None and not _has_another_row(view, offer.action)
    ]
    jobs = any(isinstance(offer.action, TakeJob) for offer in offers)
    seldom = (Retire(), Everyone(defend=True), *([Depart()] if jobs else []))
    last = [row for row in party if row.key in seldom]
    first = [row for row in party if all(row is not other for other in last)]
    if jobs:
        first.insert(0, _jobs_row(page))
    if isinstance(view.phase, Town):
        if view.world.trip.tale:
            tale, title = _("The tale of the last trip"), tale_title(view)
            first.append(Row("tale", tale, lambda: page.open(TalePage(view)), about=title))
        about = _("Gear, potions, companions and upgrades.")
        first[1:1] = [Row("shop", _("Shop…"), open_shop, about=about), *cures.potion_rows(page)]
    own: Rows = [
        hero_heading(member.introduced(), len(page.members)),
        *cures.elixir_rows(page),
        *(row for row in _own_rows(page, offers) if not _is_idle(page, row)),
    ]
    rest: Rows = [Heading(_("The whole party")), *last] if last else []
    return [*first, *own, *rest]


def spell_rows(page: CampaignPage) -> Rows:
    """List the spells, healing and potions that can be used now, by whose they are."""
    rows: list[Row | Heading] = []
    for one in page.members:
        own = [
            page.row(offer, _aimed_spell_label(page, offer))
            for offer in page.session.now.offers
            if isinstance(offer.action, MAGIC) and offer.action.who == one.id
            if offer.refusal is None
        ]
        rows += [Heading(one.name), *own] if own else []
    return rows


def _aimed_spell_label(page: CampaignPage, offer: Offer) -> Text:
    if not isinstance(offer.action, Cast):
        return offer.label
    target = page.session.view.world[offer.action.target].name
    return join((_spell_label(page, offer), target), " → ")


def _jobs_row(page: CampaignPage) -> Row:
    """Make the row of the job board. Every seat may read it, though only the Leader takes a job."""
    about = _("Three jobs are posted, with different terms and pay.")
    return Row(TakeJob, _("Take a job…"), lambda: page.open(JobBoard(page)), about=about)


def _has_another_row(view: View, action: Action) -> bool:
    """Tell whether the job board, a character's own row or “Finish the round” does the same."""
    if not isinstance(action, Everyone):
        return isinstance(action, TakeJob)
    if action.defend and isinstance(view.phase, Fight) and view.phase.foe_down:
        return True
    return len(own_waiting(view) if view.seat.role == "player" else view.world.living) < 2


def _is_idle(page: CampaignPage, row: Row) -> bool:
    """Tell whether a row would only crowd a trip's list: an aid that is refused or needless."""
    view, action = page.session.view, action_of(row)
    if not (view.world.trip.away and isinstance(action, _AIDS)):
        return False
    roll = action.prepares(view) if row.key == "spell" else None
    odds = page.session.now.offer(roll).odds if isinstance(roll, RoundRoll) else None
    return row.refusal is not None or bool(odds and odds.success == 1)


def _party_row(page: CampaignPage, offer: Offer) -> Row:
    row, action = page.row(offer), offer.action
    if not isinstance(action, Depart):
        return row
    label = join((row.label, "…"), "")
    return evolve(row, label=label, choose=lambda: page.open(forms.Departure(page, action)))


def _own_rows(page: CampaignPage, offers: Sequence[Offer]) -> Iterator[Row]:
    who = page.member.id
    by_verb: dict[type[Action], list[Offer]] = {}
    for offer in offers:
        if _subject(offer.action) == who or _serves(offer, who):
            by_verb.setdefault(type(offer.action), []).append(offer)
    for verb in page.session.view.phase.verbs:
        listed = by_verb.get(verb, [])
        own = [offer for offer in listed if _subject(offer.action) == who]
        if verb not in (Buy, Sell):
            yield from _verb_rows(page, verb, own)
        others = [offer for offer in listed if offer not in own]
        if verb is Potion:  # one potion is as good as another
            others = [] if own else others[:1]
        yield from (_from_another(page, offer) for offer in others)
    beside = _beside_the_roll(page, by_verb.get(Cast, []))
    if spells := [offer for offer in by_verb.get(Cast, ()) if offer is not beside]:
        yield page.folded(Cast, _("Spells…"), spells, partial(_spell_label, page))


def _beside_the_roll(page: CampaignPage, spells: list[Offer]) -> Offer | None:
    """Pick the spell that stands beside a roll.

    On a trip one spell has a row of its own. In town it could go on any of three rolls.
    """
    on_checks = [
        offer for offer in spells if isinstance(offer.action, Cast) and offer.action.on == "check"
    ]
    if isinstance(page.session.view.phase, Town) or not on_checks:
        return None
    return next((offer for offer in on_checks if offer.refusal is None), on_checks[0])


def _subject(action: Action) -> int | None:
    """Tell under whose name an action is listed. A spell stands beside the roll that it goes on."""
    return action.target if isinstance(action, Cast) else character_of(action)


def _serves(offer: Offer, who: int) -> bool:
    """Tell whether another character can do this for `who` right now."""
    action = offer.action
    if not isinstance(action, Help | Cover | Heal | Touch | Potion | Revive):
        return False
    if (isinstance(action, Heal) and action.second) or (isinstance(action, Cover) and action.item):
        return False  # these are listed only under the one who does them
    return action.target == who and offer.refusal is None


def _from_another(page: CampaignPage, offer: Offer) -> Row:
    name = page.session.view.world[offer.action.actors(page.session.view)[0]].name
    labels: dict[type[Action], Text] = {
        Help: _("Help from {name}", name=name),
        Cover: _("Follow {name}", name=name),
        Heal: _("Healing by {name}", name=name),
        Touch: _("Touch of {name}", name=name),
        Potion: _("Potion from {name}", name=name),
        Revive: _("Elixir from {name}", name=name),
    }
    return page.row(offer, labels[type(offer.action)])


def _verb_rows(page: CampaignPage, verb: type[Action], offers: list[Offer]) -> Iterator[Row]:
    if not offers:
        return
    best = next((offer for offer in offers if offer.refusal is None), offers[0])
    folded = evolve(page.row(best), key=verb)
    view: View = page.session.view
    one = view.world[page.member.id]

    def opening(form: Callable[[], Page], **changes: Any) -> Row:
        return evolve(folded, choose=lambda: page.open(form()), **changes)

    if isinstance(best.action, Gamble):
        refusal = best.action.closed(view)
        if not (refusal or view.world.purse(one.id) or one.items):
            refusal = _("{name} has nothing to stake.", name=one.name)
        yield opening(lambda: forms.Bet(page), label=_("Gamble…"), refusal=refusal)
    elif verb is Give:
        about = _("Coins or items, to another in the party.")
        yield opening(lambda: forms.Gift(page), label=_("Give…"), about=about)
    elif verb is Replace:
        replace = partial(Replace, one.id)
        yield opening(lambda: forms.recruiting(page, best.label, "hero", replace, one))
    elif verb is Lead:
        yield evolve(folded, label=_("Make Leader"))
    elif verb is Cast:
        if spell := _beside_the_roll(page, offers):
            yield evolve(page.row(spell, _spell_label(page, spell)), key="spell")
    elif verb is Potion and (own := Potion(one.id)) in (offer.action for offer in offers):
        yield page.row(page.session.now.offer(own))
        yield from _verb_rows(page, verb, [offer for offer in offers if offer.action != own])
    elif verb in _FOLDED:
        yield page.folded(verb, _FOLDED[verb], sorted(offers, key=partial(_patients_hp, page)))
    else:
        yield evolve(page.row(offers[0]), key=verb)
        yield from map(page.row, offers[1:])


def _patients_hp(page: CampaignPage, offer: Offer) -> int:
    """Order cures so that the weakest patient comes first. Other offers keep their order."""
    cure = offer.action
    if isinstance(cure, Heal | Touch | Potion):
        view: View = page.session.view
        return view.world[cure.target or cure.who].hp
    return 0


def _spell_label(page: CampaignPage, offer: Offer) -> Text:
    spell, view = offer.action, page.session.view
    assert isinstance(spell, Cast)
    values = {"bonus": signed(spell.amount(view)), "name": view.world[spell.who].name}
    if spell.on == "check":
        return _("Spell {bonus} ({name})", **values)
    if spell.on == "healing":
        return _("Spell {bonus} to healing ({name})", **values)
    return _("Spell {bonus} to coins ({name})", **values)
