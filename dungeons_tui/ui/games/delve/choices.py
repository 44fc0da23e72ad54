"""This arranges Delve's offers as menu rows. Those about an item are in the inventory instead."""

from __future__ import annotations

from collections.abc import Awaitable, Hashable, Iterator
from operator import attrgetter

from attrs import evolve

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.combat.attacks import Shoot, back_row_would_act_again
from dungeons_tui.games.delve.combat.moves import under_way, worst_damage
from dungeons_tui.games.delve.combat.state import battle_of, fighting, foe_target, front
from dungeons_tui.games.delve.combat.weapons import bolt_die, melee_dice
from dungeons_tui.games.delve.items.equipment import Equip
from dungeons_tui.games.delve.items.inventory import Take
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.locks import has_a_pick, nearest_locked_chest
from dungeons_tui.games.delve.model.world import Hero, View
from dungeons_tui.games.delve.phases.exploring import Go, Home, Pick, Travel
from dungeons_tui.games.delve.phases.obstacles import Cross
from dungeons_tui.games.delve.rules.casting import Cast, Use
from dungeons_tui.games.delve.rules.groups import Split
from dungeons_tui.games.delve.rules.stats import effect_of, max_hp
from dungeons_tui.games.delve.rules.subjects import hero_of
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.arguments import CHEST
from dungeons_tui.seat.local import CachedView
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.delve.event import option_rows
from dungeons_tui.ui.games.delve.keys import HOME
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
        if offer.action.kind != "attack" or offer.refusal is None or "attack" not in by_verb:
            by_verb.setdefault(offer.action.kind, []).append(offer)
    # Any other action comes after its hero's, or before the whole party's.
    others = [verb for verb in by_verb if verb not in _PLACED]
    rows: list[Row | Heading] = [page.row(offer) for offer in by_verb.get("cross", [])[:1]]
    rows += option_rows(page, by_verb.get("choose", []))
    picks = by_verb.get("pick", [])
    chest = [offer for offer in picks if _opens_the_chest(offer.action)]
    rows += _for_the_able(page, "chest", _("Pick the chest's lock…"), chest)
    if view.world.relic_is_home:  # going down again is seldom what is wanted
        rows += [page.row(offer) for verb in ("anew", "retire") for offer in by_verb.pop(verb, ())]
    rows += (page.row(offer) for verb in _FIRST for offer in by_verb.get(verb, ()))
    if answers := _front_answers(view, by_verb):
        rows += map(page.row, answers)
        by_verb = {verb: [o for o in some if o not in answers] for verb, some in by_verb.items()}
    if ruses := by_verb.get("outwit", []):
        rows += _for_the_able(page, "outwit", join((ruses[0].label, "…"), ""), ruses)
    rows += _rearming(page, by_verb.get("equip", []), better=True)
    # Once it costs a blow it goes last, which leaves a small screen to the back row's moves.
    retreats = (
        by_verb.pop("retreat", []) if fighting(view) and not battle_of(view).initiative else []
    )
    rows += _for_the_able(page, "take", _("Pick up…"), by_verb.get("take", []))
    rows += _back_to_a_chest(page) if "explore" in by_verb else ()
    rows += (_way_out(page, offer) for verb in _WAYS_OUT for offer in by_verb.get(verb, ()))
    rows += _for_the_able(page, "pick", _("Pick a lock…"), [o for o in picks if o not in chest])
    if "explore" in by_verb:
        about = _("Any room that a safe way leads to.")
        rows.append(Row("travel", _("Travel to…"), travel, about=about))
    if "descend" in by_verb:
        about = _("Weapons, armour, potions, scrolls and staffs.")
        rows.append(Row("shop", _("Shop…"), shop, about=about))
    pack = Row("pack", _("Inventory…"), inventory, about=_("Equip, use, give or drop things."))
    rows += [] if fighting(view) else [pack]
    for hero in _listed_heroes(page, fighting(view) or "cross" in by_verb):
        verbs = (*_OWN, *others)
        own = [o for verb in verbs for o in by_verb.get(verb, ()) if hero_of(o.action) == hero.id]
        listed = _hero_rows(page, hero.id, own, spells)
        if fighting(view) and hero.id == front(view):
            listed += _rearming(page, by_verb.get("equip", []), better=False)
        if listed:
            rows += [hero_heading(hero.name, len(view.world.heroes)), *listed]
    last = [page.row(o) for verb in others for o in by_verb[verb] if not hero_of(o.action)]
    last += [page.row(offer) for verb in _LAST for offer in by_verb.get(verb, ())]
    last += [pack, *map(page.row, retreats)] if fighting(view) else []
    rows += [Heading(_("The whole party")), *last] if last else []
    return rows


def _listed_heroes(page: CampaignPage, danger: bool) -> list[Hero]:
    """List the heroes whose moves are shown: in danger all, and elsewhere the selected one."""
    view = page.session.view
    if not danger:
        return [view.world[page.member.id]]
    if not fighting(view):
        return _own_heroes(view)
    # The back row acts first, and there first of all a hero who could fall in this round.
    worst = worst_damage(view)
    return sorted(_own_heroes(view), key=lambda h: (h.id == front(view), worst.get(h.id, 0) < h.hp))


def _own_heroes(view: View) -> list[Hero]:
    return [h for h in view.world.standing if view.seat.role != "player" or view.seat.runs(h.id)]


def _hero_rows(page: CampaignPage, who: int, own: list[Offer], spells: Callback) -> list[Row]:
    """List a hero's moves. A fight leaves out what cannot be done, so that the rest is in sight."""
    view = page.session.view
    if len(_own_heroes(view)) == 1:  # the first row is the same crossing
        own = [offer for offer in own if offer.action != Cross(who)]
    own = [offer for offer in own if _has_its_place_here(offer)]
    if fighting(view) and view.seat.role != "player":  # who must see why they are kept waiting
        own = [offer for offer in own if offer.refusal is None and not _has_a_better_bow(offer)]
    listed = list(_own_rows(page, own))
    magic = list(_own_rows(page, [o for o in own if isinstance(o.action, Cast | Use)]))
    if len(magic) <= _MOST_SPELL_ROWS:
        return listed
    best = max(own, key=lambda offer: _bolt_die(offer) or 0)  # the best attack keeps its row
    hidden = {row.key for row in magic if row.subject is not best or not _bolt_die(best)}
    return [*(r for r in listed if r.key not in hidden), _picker_row(page, who, spells, magic)]


def _has_its_place_here(offer: Offer) -> bool:
    """Tell whether a move is no magic, or magic of a kind that works in this phase."""
    view, action = offer.view, offer.action
    if not isinstance(action, Cast | Use) or action.against_comrade(view):
        return True
    return action.magic(view).when in ("any", "fight" if fighting(view) else view.phase.kind)


def _has_a_better_bow(offer: Offer) -> bool:
    """Tell whether a shot is from a lesser bow. A caster's quick one is not: it shares a turn."""
    view, shot = offer.view, offer.action
    if not isinstance(shot, Shoot) or not (bow := shot.bow(view)):
        return False
    return bow != Shoot(shot.who).bow(view) and not (bow.quick and view.world[shot.who].spells)


def _picker_row(page: CampaignPage, who: int, spells: Callback, magic: list[Row]) -> Row:
    label, key = join((keys.SPELLS.help, "…"), ""), page.app.say(keys.SPELLS.name)
    about = join(row.label for row in magic if row.refusal is None)

    def choose() -> Awaitable[None] | None:
        page.session.selected = who
        return spells()

    return Row((keys.SPELLS, who), label, choose, [(key, "quiet")], about)


def spell_rows(page: CampaignPage) -> Rows:
    """List all of this seat's spells, and then the items that can be used here.

    That way a spell keeps its letter in and out of a fight, and as items come and go.
    """
    offers, heroes = page.session.now.offers, _own_heroes(page.session.view)
    spells: list[Row | Heading] = []
    items: list[Row | Heading] = []
    for hero in heroes:
        own = [offer for offer in offers if hero_of(offer.action) == hero.id]
        if listed := list(_own_rows(page, [o for o in own if isinstance(o.action, Cast)])):
            spells += [Heading(hero.name, f"◆{hero.mana}" if hero.spells else ""), *listed]
        usable = [o for o in own if isinstance(o.action, Use) and o.refusal is None]
        if listed := list(_own_rows(page, usable)):
            items += [Heading(join((hero.name, _("Pack")), " · ")), *listed]
    return spells + items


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


def lock_rows(page: CampaignPage, way: str) -> list[Row]:
    """List who could pick the lock of a door."""
    offers = (
        o for o in page.session.now.offers if isinstance(o.action, Pick) and o.action.lock == way
    )
    return [page.row(offer, offer.title) for offer in offers if offer.refusal is None]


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
    waits = under_way(view) in ("parry", "echo") or back_row_would_act_again(view)
    return (by_verb.get("wait", []) if waits else []) + braces


def _way_out(page: CampaignPage, offer: Offer) -> Row:
    """Return the row of a door. The GM is told what lies beyond a door."""
    view, action = page.session.view, offer.action
    if isinstance(action, Go) and (spot := action.spot(view)) in view.world.unseen:
        return evolve(page.row(offer), value=[(page.app.say(held_at(view, spot)), "magic")])
    if isinstance(action, Home):
        return evolve(page.row(offer), value=[(page.app.say(HOME.name), "quiet")])
    return page.row(offer)


def _for_the_able(page: CampaignPage, key: str, label: Text, offers: list[Offer]) -> list[Row]:
    """Make one row for these offers. It asks who acts only if several heroes can."""
    able = [offer for offer in offers if offer.refusal is None] or offers[:1]
    named = attrgetter("title" if len(able) > 1 else "label")
    return [page.folded(key, label, able, named)] if able else []


def _rearming(page: CampaignPage, offers: list[Offer], *, better: bool) -> Iterator[Row]:
    """Yield the front fighter's spare weapons that hit this monster harder, or else the rest."""
    view, content = page.session.view, page.session.view.content
    for offer in offers if fighting(view) else ():
        action = offer.action
        if not isinstance(action, Equip) or offer.refusal is not None or action.who != front(view):
            continue
        hero, target = view.world[action.who], foe_target(view)
        dice = melee_dice(content, action.result(content, hero), target)
        gains = sum(dice) > sum(melee_dice(content, hero, target))
        if content.wares[action.item].kind in ("dagger", "sword", "axe") and gains == better:
            words = (
                "+" if action.second else "→",
                content.names[action.item],
                describe.dice(*dice),
            )
            about = join((offer.label, _("Changing weapon takes no action.")), ". ")
            yield evolve(page.row(offer, join(words, " ")), about=about)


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
        else:
            groups.setdefault(evolve(action, target=0, aim=""), []).append(offer)
    for key, aimed in groups.items():
        able = sorted((offer for offer in aimed if offer.refusal is None), key=_rank)
        yield page.folded(key, _folded_label(aimed[0]), able or aimed, _with_damage)


def _rank(offer: Offer) -> int:
    """Put the strongest creature that could be summoned first, and the hero who is most hurt."""
    view: View = offer.view
    if not isinstance(action := offer.action, Cast | Use):
        return 0
    if monster := view.content.monsters.get(action.aim):
        return -monster.hp * (monster.element_die or monster.die)
    heals = effect_of(view.content, action.source).kind == "heal"
    patient = view.world[action.target or action.who]
    return patient.hp - max_hp(view.content, patient) if heals else 0


def _bolt_die(offer: Offer) -> int | None:
    """Return the die of an attack spell or item against the monster, or None for another kind."""
    view, action = offer.view, offer.action
    if not isinstance(action, Cast | Use) or not fighting(view):
        return None
    effect = effect_of(view.content, action.source)
    return bolt_die(effect, foe_target(view)) if effect.kind == "bolt" else None


def _folded_label(offer: Offer) -> Text:
    view, action = offer.view, offer.action
    if not isinstance(action, Cast | Use):
        return _("Split off…")
    name = view.content.names[action.source]
    if action.against_comrade(view):
        return _("{spell} on a comrade…", spell=name)
    return join((name, "…"), "")


def _with_damage(offer: Offer) -> Text:
    if (sides := _bolt_die(offer)) is not None:
        return join((offer.label, describe.dice(sides) if sides else _("(immune)")), " ")
    action = offer.action
    if isinstance(action, Cast | Use) and (one := offer.view.content.monsters.get(action.aim)):
        hp = _("{amount} HP", amount=one.hp)
        return join((one.name, hp, describe.dice(one.element_die or one.die)))
    return offer.label
