import re

import pytest
from markdown_it import MarkdownIt

from dungeons_tui.content.language import translator
from dungeons_tui.engine.state import PARTY
from dungeons_tui.history.export_formats import FORMATS
from tests.history.helpers import GAMES, keep_secrets, played

HOSTILE = (
    "*a* _b_ `c` ~~d~~ <b>e</b> &amp; \\",
    "[f](g) ![h](i) <http://j.k> http://l.m www.n.op",
    "# q",
    "1. r",
    "- s",
    "> t",
    "---",
    "```",
    "[b]u[/b] [url=v]w[/url] [*] [ /code]",
)
MAPS = {"expedition": "• Obstacles", "delve": "[E]", "dmd": "Alder Ford: 1 Borin"}


@pytest.mark.parametrize("game", GAMES)
def test_it_has_the_party_chapters_maps_and_every_event_in_order(dungeons, game):
    campaign, _states = played(game, 25)
    text, say = dungeons.out("log", game, "--seat", "party"), translator("en")
    for one in campaign.game.summary(campaign.view(PARTY)).members:
        assert f"  {one.name}: {say(one.description)}" in text
    assert MAPS[game] in text and text.count("\n===") > 1
    for turn in reversed(list(campaign.history(PARTY))):
        for event in turn.events:
            told = say(event.tell(campaign.game.content)).strip()
            text = text[text.index(told) + len(told) :]


@pytest.mark.parametrize("typed", HOSTILE)
def test_markdown_shows_any_text_as_it_was_typed(typed):
    form, reader = FORMATS["markdown"], MarkdownIt().enable(["strikethrough", "table"])
    for lines, tags, text in (
        (form.paragraph(typed), ["p"], typed),
        (form.heading(typed, 2), ["h2"], typed),
        (form.paragraph(typed, strong=True), ["p", "strong"], typed),
        (form.sheet([(typed, typed)]), ["ul", "li", "strong"], f"{typed}: {typed}"),
        (form.map([typed]), ["pre", "code"], typed),
    ):
        html = reader.render("\n".join(lines))
        assert re.findall(r"<(\w+)", html) == tags
        assert re.sub("<.*?>", "", html).strip() == reader.utils.escapeHtml(text)


def test_bbcode_has_no_tag_but_its_own(dungeons):
    dungeons.out("new", "dmd", "[i]t", "--hero", "[s]Ann[/s]:fighter")
    dungeons.out("act", "[i]t", f"narrate {HOSTILE[-1]}")
    dungeons.out("act", "[i]t", "roll", "--dice", 17)
    text = dungeons.out("log", "[i]t", "--format", "bbcode")
    assert {*re.findall(r"\[/?([a-z*]+)", text)} == {"b", "u", "list", "*", "code"}
    assert "[b]u" not in text and "[17]" in text
    assert HOSTILE[-1] in text.replace("\u200b", "")
    assert "".join(FORMATS["bbcode"].map(["[/CODE]"])).lower().count("[/code]") == 1


@pytest.mark.parametrize("form", FORMATS)
def test_a_players_chronicle_has_no_secret_even_on_its_maps(dungeons, host, form):
    campaign = host("dmd").campaign
    keep_secrets(campaign)
    campaign.command("create Zork 9 9 1 hidden", campaign.seat("gm"))
    gm, ann = (dungeons.out("log", "dmd", "--format", form, "--seat", s) for s in ("gm", "Ann"))
    assert "Snow." in ann and re.search(r"\b[a-z] Zork", gm)
    for secret in ("Xyzzy", "Plugh", "Frobozz", "Zork"):
        assert secret in gm and secret not in ann


def test_since_tells_each_action_once_and_owns_up_to_an_undo(dungeons):
    def post(since):
        result = dungeons("log", "t", "--since", since)
        return result.out, int(result.err.split()[-1])

    dungeons.out("new", "expedition", "t", "--hero", "Ann:human:warrior")
    torch = dungeons.out("act", "t", "buy Ann torch")
    text, number = post(0)
    assert torch in text and post(number) == ("", number)
    dungeons.out("act", "t", "undo")
    text, number = post(number)
    assert "1 action that was told before has been undone" in text
    dungeons.out("act", "t", "redo")
    text, number = post(number)
    assert text.startswith(torch) and "gathers" not in text and "Ann: Human Warrior" in text
    refused = dungeons("log", "t", "--since", number + 1)
    assert (refused.status, refused.out) == (2, "") and f"ends at {number}" in refused.err


def test_delves_descents_and_encounters_are_numbered_so_that_one_can_be_found(dungeons):
    played("delve", 150)
    lines = dungeons.out("log", "delve", "--format", "markdown").splitlines()
    for heading in ("## Descent", "### Encounter"):
        numbers = [line.split()[2].rstrip(":") for line in lines if line.startswith(heading)]
        assert len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]
