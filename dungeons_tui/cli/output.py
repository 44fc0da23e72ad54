"""Writes a campaign as plain text and as JSON. The JSON keys are a promise to scripts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from dungeons_tui.campaign.campaign import Campaign, Turn
from dungeons_tui.cli.common import Console
from dungeons_tui.content.language import Translator
from dungeons_tui.engine.grammar import AnyView
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Event, Verdict
from dungeons_tui.engine.reports import Member
from dungeons_tui.engine.state import Seat
from dungeons_tui.engine.text import Joined, Localized, Phrase, _, join
from dungeons_tui.history.paragraphs import paragraphs, told_together

_TEXT_COLUMN = 32


def _translated(say: Translator, fact: Any) -> Any:
    if isinstance(fact, Localized | Phrase | Joined):
        return say(fact)
    if isinstance(fact, dict):
        return {key: _translated(say, value) for key, value in fact.items()}
    return [_translated(say, value) for value in fact] if isinstance(fact, list) else fact


def _member_data(say: Translator, member: Member) -> dict[str, object]:
    return {
        "name": member.name,
        "description": say(member.description),
        "hp": member.hp,
        "max_hp": member.max_hp,
        "leader": member.leader,
        **member.facts,
    }


def _offer_data(say: Translator, offer: Offer) -> dict[str, object]:
    data: dict[str, object] = {
        "text": offer.text,
        "label": say(offer.title),
        "refusal": None if offer.refusal is None else say(offer.refusal),
    }
    if odds := offer.odds:
        data["odds"] = {
            "success": float(1 - odds.death if odds.success is None else odds.success),
            "death": float(odds.death),
            "outcomes": {outcome: float(chance) for outcome, chance in odds.outcomes},
            "defeat": float(odds.defeat),
            "averages": {name: float(mean) for name, mean in odds.averages.items() if mean},
        }
    if offer.figures:
        data["figures"] = [say(figure.text) for figure in offer.figures]
    return data


def _status_data(say: Translator, campaign: Campaign, view: AnyView) -> dict[str, object]:
    return {
        "phase": view.phase.kind,
        "over": campaign.over,
        "questions": [{"kind": q.kind, "text": say(q.prompt(view))} for q in view.questions],
    }


def view_data(say: Translator, campaign: Campaign, seat: Seat) -> dict[str, object]:
    game, view = campaign.game, campaign.view(seat)
    summary = game.summary(view)
    return {
        "game": game.id,
        **_status_data(say, campaign, view),
        "ending": summary.ending,
        "score": summary.score,
        "situation": say(summary.situation),
        **_translated(say, {**summary.facts, **game.rules.details(view)[1]}),
        "heroes": [_member_data(say, one) for one in summary.members if one.hero],
        "companions": [_member_data(say, one) for one in summary.members if not one.hero],
        "actions": [_offer_data(say, offer) for offer in game.offers(view)],
    }


def _event_data(say: Translator, content: Any, event: Event) -> dict[str, object]:
    data: dict[str, object] = {"kind": event.kind, "text": say(event.tell(content))}
    if isinstance(event, Verdict):
        data |= {"success": event.success, "outcome": event.outcome}
    return data


def turn_data(say: Translator, campaign: Campaign, seat: Seat, turn: Turn) -> dict[str, object]:
    return {
        "action": turn.action,
        "events": [_event_data(say, campaign.game.content, event) for event in turn.events],
        **_status_data(say, campaign, campaign.view(seat)),
    }


def print_events(console: Console, campaign: Campaign, events: Iterable[Event]) -> None:
    for paragraph in paragraphs(events):
        console.tell(told_together(paragraph, campaign.game.content))


def print_questions(console: Console, view: AnyView) -> None:
    for question in view.questions:
        console.tell(question.prompt(view))


def print_view(console: Console, campaign: Campaign, seat: Seat) -> None:
    game, view = campaign.game, campaign.view(seat)
    summary = game.summary(view)
    console.tell(join((campaign.title, game.name, summary.progress), " · "))
    console.tell(_("Score: {score}", score=summary.score) if summary.ending else summary.situation)
    for line in game.rules.details(view)[0]:
        console.tell(line)
    console.tell()
    for one in summary.members:
        name, goods = one.introduced(as_leader=True), join(one.goods) if one.goods else ""
        console.tell(join(("  ", join((name, one.health, join(one.notes), goods), " · ")), ""))
    console.tell()
    print_questions(console, view)
    for offer in game.offers(view):
        if offer.refusal is None:
            text = f"  {offer.text:{_TEXT_COLUMN}} "
            console.tell(join((text, join((offer.label, offer.odds_text), " · ")), ""))
