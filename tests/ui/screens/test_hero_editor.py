from tests.ui.pilot import playing


async def test_the_gender_follows_the_name_until_it_is_changed():
    async with playing() as player:
        await player.choose("New game", "Brog")
        assert "Gender male" in player.screen
        await player.type("Nikola")
        assert "Gender female" in player.screen
        await player.press("up", "enter", "enter", "enter")
        assert player.highlighted == "Nikola"
        await player.choose("Begin the campaign")
        assert (player.party["Nikola"].gender, player.party["Tessa"].gender) == ("male", "")
