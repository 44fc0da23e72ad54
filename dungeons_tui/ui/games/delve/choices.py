"""This arranges Delve's offers as menu rows. Those about an item are in the inventory instead."""

from __future__ import annotations

from collections.abc import Awaitable, Hashable, Iterator
from operator import attrgetter

from attrs import evolve

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.combat.moves import under_way
from dungeons_tui.games.delve.combat.state import fighting, foe_target, front
from dungeons_tui.games.delve.combat.weapons import bolt_die, melee_dice
from dungeons_tui.games.delve.items.equipment import Equip
from dungeons_tui.games.delve.items.inventory import Take
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.locks import has_a_pick, nearest_locked_chest
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.phases.exploring import Go, Pick, Travel
from dungeons_tui.games.delve.phases.obstacles import Cross
from dungeons_tui.games.delve.rules.casting import Cast, Use
from dungeons_tui.games.delve.rules.groups import Split
from dungeons_tui.games.delve.rules.stats import effect_of
from dungeons_tui.games.delve.rules.subjects import hero_of
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.arguments import CHEST
from dungeons_tui.seat.local import CachedView
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.delve.event import option_rows
from dungeons_tui.ui.games.delve.overrides import held_at
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.low_health import badly_hurt
from dungeons_tui.ui.screens.play.party_controls import hero_heading
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows

_FIRST = (
    "leave",
    "abstain",
    "decide",
    "descend",
    "engage",
    "attack",
    "finish",
    "explore",
    "approach",
)
_WAYS_OUT = ("join", "go", "home", "back", "retreat", "slip")
_OWN = (
    "cross",
    "brace",
    "shoot",
    "soothe",
    "cast",
    "distract",
    "cover",
    "use",
    "light",
    "pass",
    "order",
    "split",
)
_LAST = ("wait", "defer", "switch", "recall", "forget", "anew", "retire")
# The shop, the inventory and the rows that open a list have these.
_BEHIND_A_ROW = (
    "buy", "sell", "recharge", "pool", "equip", "remove", "give", "drop", "take", "pick", "travel",
    "choose", "outwit",
)  # fmt: skip
_PLACED = frozenset((*_FIRST, *_WAYS_OUT, *_OWN, *_LAST, *_BEHIND_A_ROW))
_MOST_SPELL_ROWS = 3  # of one hero in the list; with more, one row opens the picker


def choices(
    page: CampaignPage, travel: Callback, shop: Callback, inventory: Callback, spells: Callback
) -> Rows:
    view, offers = page.session.view, page.session.now.offers
    by_verb: dict[str, list[Offer]] = {}
    for offer in offers:
        by_verb.setdefault(offer.action.kind, []).append(offer)
    # Any other action comes after its hero's, or before the whole party's.
    others = [verb for verb in by_verb if verb not in _PLACED]
    rows: list[Row | Heading] = [page.row(offer) for offer in by_verb.get("cross", [])[:1]]
    rows += option_rows(page, by_verb.get("choose", []))
    picks = by_verb.get("pick", [])
    chest = [
        offer for offer in picks if isinstance(offer.action, Pick) and offer.action.lock == CHEST
    ]
    rows += _for_the_able(page, "chest", _("Pick the chest's lock…"), chest)
    if view.world.relics >= view.world.dungeon:  # going down again is seldom what is wanted
        rows += [page.row(offer) for verb in ("anew", "retire") for offer in by_verb.pop(verb, ())]
    rows += (page.row(offer) for verb in _FIRST for offer in by_verb.get(verb, ()))
    if answers := _front_answers(view, by_verb):
        rows += map(page.row, answers)
        by_verb = {verb: [o for o in some if o not in answers] for verb, some in by_verb.items()}
    if ruses := by_verb.get("outwit", []):
        rows += _for_the_able(page, "outwit", join((ruses[0].label, "…"), ""), ruses)
    rows += _rearming(page, by_verb.get("equip", [])) if fighting(view) else ()
    rows += _for_the_able(page, "take", _("Pick up…"), by_verb.get("take", []))
    rows += _back_to_a_chest(page) if "explore" in by_verb else ()
    rows += (_way_out(page, offer) for verb in _WAYS_OUT for offer in by_verb.get(verb, ()))
    rows += _for_the_able(page, "pick", _("Pick a lock…"), [o for o in picks if o not in chest])
    if "explore" in by_verb:
        rows.append(
            Row(
                "travel",
                _("Travel to…"),
                travel,
                about=_("Any room that a safe way leads to."),
            )
        )
    if "descend" in by_verb:
        rows.append(
            Row(
                "shop",
                _("Shop…"),
                shop,
                about=_("Weapons, armour, potions, scrolls and staffs."),
            )
        )
    pack = Row(
        "pack",
        _("Inventory…"),
        inventory,
        about=_("Equip, use, give or drop things."),
    )
    rows += [] if fighting(view) else [pack]
    # In danger every hero's options matter at once; elsewhere the selected hero's are enough.
    danger = fighting(view) or "cross" in by_verb
    heroes = view.world.standing if danger else [view.world[page.member.id]]
    if danger and view.seat.role == "player":
        heroes = [hero for hero in heroes if view.seat.runs(hero.id)]
    if fighting(view):  # the back row acts first
        heroes = sorted(heroes, key=lambda hero: hero.id == front(view))
    for hero in heroes:
        own = [
            o
            for verb in (*_OWN, *others)
            for o in by_verb.get(verb, ())
            if hero_of(o.action) == hero.id
        ]
        if len(heroes) == 1:  # the first row is the same crossing
            own = [offer for offer in own if offer.action != Cross(hero.id)]
        listed = list(_own_rows(page, own))
        if len(magic := list(_own_rows(page, _magic(own)))) > _MOST_SPELL_ROWS:
            hidden = {row.key for row in magic}
            picker = _picker_row(page, hero.id, spells, magic)
            listed = [picker, *(row for row in listed if row.key not in hidden)]
        if listed:
            rows += [hero_heading(hero.name, len(view.world.heroes)), *listed]
    last = [page.row(o) for verb in others for o in by_verb[verb] if not hero_of(o.action)]
    last += [page.row(offer) for verb in _LAST for offer in by_verb.get(verb, ())]
    last += [pack] if fighting(view) else []
    rows += [Heading(_("The whole party")), *last] if last else []
    return rows


def _magic(offers: list[Offer]) -> list[Offer]:
    return [offer for offer in offers if isinstance(offer.action, Cast | Use)]


def _picker_row(page: CampaignPage, who: int, spells: Callback, magic: list[Row]) -> Row:
    label, key = join((keys.SPELLS.help, "…"), ""), page.app.say(keys.SPELLS.name)
    about = join(row.label for row in magic if row.refusal is None)

    def choose() -> Awaitable[None] | None:
        page.session.selected = who
        return spells()

    return Row((keys.SPELLS, who), label, choose, [(key, "quiet")], about)


def spell_rows(page: CampaignPage) -> Rows:
    """List every spell and item that this seat's heroes could use here, hero by hero."""
    view, offers = page.session.view, _magic(page.session.now.offers)
    rows: list[Row | Heading] = []
    for hero in view.world.standing:
        mine = view.seat.role != "player" or view.seat.runs(hero.id)
        own = [offer for offer in offers if mine and hero_of(offer.action) == hero.id]
        if listed := list(_own_rows(page, own)):
            rows += [Heading(hero.name, f"◆{hero.mana}" if hero.spells else ""), *listed]
    return rows


def reasons_to_stay(now: CachedView) -> dict[Hashable, Text]:
    """Say why the group should not explore on: it is badly hurt, or would leave something."""
    world = now.view.world
    here = (world.dungeon, world.group.at)
    reasons = badly_hurt(one for one in now.summary.members if one.id in world.group.members)
    for offer in now.offers if world.room.chest or world.room.items else ():
        action = offer.action
        if _opens_the_chest(action) and offer.refusal is None:
            reasons[here, CHEST] = _("A locked chest stands here.")
        elif isinstance(action, Take) and offer.refusal is None:
            name = now.view.content.names[action.item]
            reasons[here, action.item] = _("Left on the floor: {item}.", item=name)
    return reasons


def _opens_the_chest(action: Action) -> bool:
    by_magic = isinstance(action, Cast | Use) and action.aim == CHEST
    return by_magic or (isinstance(action, Pick) and action.lock == CHEST)


def _back_to_a_chest(page: CampaignPage) -> list[Row]:
    """Offer the way to a chest that was left locked, now that somebody could open it."""
    view = page.session.view
    if not (spot := has_a_pick(view) and nearest_locked_chest(view.world)):
        return []
    offer = page.session.now.offer(Travel(*grid.coordinates(spot)))
    return [page.row(offer, _("To the locked chest at {spot}", spot=grid.format_spot(spot)))]


def _front_answers(view: View, by_verb: dict[str, list[Offer]]) -> list[Offer]:
    """List what the front may do about the monster's move, which belongs beside the attack."""
    if not fighting(view) or view.questions:
        return []
    braces = [offer for offer in by_verb.get("brace", []) if hero_of(offer.action) == front(view)]
    return braces + (by_verb.get("wait", []) if under_way(view) in ("parry", "echo") else [])


def _way_out(page: CampaignPage, offer: Offer) -> Row:
    """Return the row of a door. The GM is told what lies beyond a door."""
    view, action = page.session.view, offer.action
    if isinstance(action, Go) and (spot := action.spot(view)) in view.world.unseen:
        return evolve(page.row(offer), value=[(page.app.say(held_at(view, spot)), "magic")])
    return page.row(offer)


def _for_the_able(page: CampaignPage, key: str, label: Text, offers: list[Offer]) -> list[Row]:
    """Make one row for these offers. It asks who acts only if several heroes can."""
    able = [offer for offer in offers if offer.refusal is None] or offers[:1]
    named = attrgetter("title" if len(able) > 1 else "label")
    return [page.folded(key, label, able, named)] if able else []


def _rearming(page: CampaignPage, offers: list[Offer]) -> Iterator[Row]:
    """Yield the front fighter's spare weapons, each with its blow against this monster."""
    view, content = page.session.view, page.session.view.content
    for offer in offers:
        action = offer.action
        if not isinstance(action, Equip) or offer.refusal is not None or action.who != front(view):
            continue
        if content.wares[action.item].kind in ("dagger", "sword", "axe"):
            armed = action.result(content, view.world[action.who])
            blow = describe.dice(*melee_dice(content, armed, foe_target(view)))
            row = page.row(offer, join((content.names[action.item], blow), " "))
            free = _("Changing weapon takes no action.")
            yield evolve(
                row,
                label=join(("+" if action.second else "→", row.label), " "),
                about=join((offer.label, free), ". "),
            )


def _own_rows(page: CampaignPage, offers: list[Offer]) -> Iterator[Row]:
    view = page.session.view
    groups: dict[object, list[Offer]] = {}
    for offer in offers:
        action = offer.action
        if isinstance(action, Split):
            groups.setdefault(Split, []).append(offer)
        elif not isinstance(action, Cast | Use):
            groups[action] = [offer]
        elif action.against_comrade(view):  # a row of its own, so that the usual cast is one key
            groups.setdefault((evolve(action, target=0), "comrade"), []).append(offer)
        elif action.magic(view).when in ("any", "fight" if fighting(view) else view.phase.kind):
            groups.setdefault(evolve(action, target=0, aim=""), []).append(offer)
    for key, aimed in groups.items():
        yield page.folded(key, _folded_label(aimed[0]), aimed, _with_damage)


def _folded_label(offer: Offer) -> Text:
    view, action = offer.view, offer.action
    if not isinstance(action, Cast | Use):
        return _("Split off…")
    name = view.content.names[action.source]
    if action.against_comrade(view):
        return _("{spell} on a comrade…", spell=name)
    return join((name, "…"), "")


def _with_damage(offer: Offer) -> Text:
    view, action = offer.view, offer.action
    if isinstance(action, Cast | Use) and fighting(view):
        effect = effect_of(view.content, action.source)
        if effect.kind == "bolt":
            sides = bolt_die(effect, foe_target(view))
            return join((offer.label, describe.dice(sides) if sides else _("(immune)")), " ")
        if monster := view.content.monsters.get(action.aim):
            return join(
                (
                    monster.name,
                    _("{amount} HP", amount=monster.hp),
                    describe.dice(monster.element_die or monster.die),
                )
            )
    return offer.label
