"""Keys that only terminals with kitty's protocol report."""

from textual._xterm_parser import XTermParser

from tests.ui.pilot import playing


async def send(player, *codes):
    for event in XTermParser().feed("".join(f"\x1b[{code}u" for code in codes)):
        player.app.post_message(event)
    await player.settle()


async def test_a_lone_modifier_leaves_the_hint(campaign):
    async with playing(campaign("Ann:human:warrior"), hints=True) as player:
        before = player.screen
        assert "» " in before
        await send(player, "57441;2", "57442;5", "57449;3", "57358;66")  # Shift, Ctrl, Alt, Caps
        assert player.screen == before


async def test_the_keypad_types_and_acts_as_the_main_keys(campaign):
    async with playing(campaign("Ann:human:warrior"), keys={"command": "*"}) as player:
        await send(player, "57411;129;42")
        assert player.page == "CommandLine"
        await send(player, 57400, 57409, 57410, 57411, 57412, 57413, 57415)
        assert player.app.screen.field.value == "1./*-+="
