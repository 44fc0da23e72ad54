"""Each thing that the rules allow can be done with arrows and Enter."""

from tests.ui.pilot import playing

ANN, BOB = "Ann:human:warrior", "Bob:human:thief"
TO_BOSS = ("depart undead", "path Ann | 6", "onward | 6", "onward | 6", "onward")
TO_TOWN = (*TO_BOSS, "all | 6 6", "all | 1 1 1 1", "home")  # each finds 1 coin


async def test_buying_selling_and_pooling_coins(campaign):
    async with playing(campaign(ANN, BOB)) as player:
        await player.choose("Shop")
        await player.go_to("Lantern")
        assert "The others can add the rest: Bob 2 ¤." in player.screen
        assert "Traps: 50% → 67%" in player.screen
        await player.press("right")
        await player.choose("Give…", "Give to Ann: 3 coins")
        await player.press("left")
        await player.choose("Lantern")
        assert (player.party["Ann"].coins, player.party["Ann"].items) == (1, ("lantern",))
        await player.choose("Sell: Lantern")
        assert (player.party["Ann"].coins, player.party["Ann"].items) == (6, ())


async def test_hiring_a_pet_and_an_ally(campaign):
    async with playing(campaign(ANN, coins=15)) as player:
        await player.choose("Shop", "Pet")
        await player.press(*"Rex", "enter")
        await player.choose("Gnoll", "Ally")
        await player.press(*"Ida", "enter")
        await player.choose("Dwarf", "Priest")
        rex, ida = player.party["Rex"], player.party["Ida"]
        assert (rex.race, rex.role, rex.hp) == ("gnoll", "pet", 7)
        assert (ida.race, ida.hero_class, ida.role) == ("dwarf", "priest", "ally")


async def test_a_typed_reason_reaches_the_log(campaign):
    async with playing(campaign(ANN)) as player:
        await player.press("enter", *"For [b]glory[/", "down", "enter")
        assert "Greenskins" in player.screen
        assert "For [b]glory[/" in player.screen


async def test_each_choice_shows_its_exact_odds(campaign):
    moves = (*TO_BOSS, "all | 1 4 6")  # Ann is left with 3 HP
    async with playing(campaign(ANN, "Mia:human:mage", moves=moves)) as player:
        await player.press("1")
        rows = [" ".join(line[39:].strip("│ ▸").split()) for line in player.lines]
        # She hits on 4+, and a d6 of damage kills her on 3+.
        assert "Attack †33% hits 50%" in rows
        assert "Defend yourself †22% success 67%" in rows
        assert "Spell +1 (Mia) †22% hits 67%" in rows


async def test_help_and_a_spell_stand_beside_the_roll(campaign):
    made = campaign(ANN, "Mia:human:mage", moves=(*TO_BOSS, "attack Ann | 6"), real_dice=True)
    async with playing(made) as player:
        await player.choose("Help from Ann", "It shows 6", "Spell +1", "Attack", "It shows 3")
        assert "[3] +1 help +1 spell = 5, needs 5" in player.screen


async def test_a_warning_comes_before_an_optional_roll_that_could_kill(campaign):
    moves = (*TO_BOSS, "all | 1 4 1 1", "attack Ann | 6")  # Ann is left with 3 HP
    async with playing(campaign(ANN, BOB, moves=moves)) as player:
        await player.choose("Help from Ann")
        assert "chance of death is 33%" in player.screen
        await player.press("enter")
        assert player.app.session.view.phase.helpers == (1,)  # "no" is the default


async def test_a_trailblazer_leads_everyone_through(campaign):
    made = campaign(ANN, BOB, moves=(*TO_BOSS[:2], "onward | 3"), real_dice=True)
    async with playing(made) as player:
        await player.press("right")
        await player.choose("Be the Trailblazer", "It shows 3", "It shows 3")
        assert "Bob clears the way for Ann: [3] +1 Thief = 4" in player.screen


async def test_a_refused_choice_stays_and_says_why(campaign):
    async with playing(campaign(ANN, BOB, moves=TO_BOSS)) as player:
        await player.choose("Flee")
        assert "only between rounds" in player.screen
        assert player.app.session.view.phase.kind == "boss"


async def test_fleeing(campaign):
    async with playing(campaign(ANN, BOB, moves=(*TO_BOSS, "all | 1 1 1 1"))) as player:
        await player.choose("Flee")
        assert player.app.session.view.phase.kind == "town"


async def test_leaving_treasure_or_the_dead_behind_is_asked_about_first(campaign):
    async with playing(campaign(ANN, BOB, moves=(*TO_BOSS, "all | 6 6"))) as player:
        await player.choose("Return in triumph")
        assert "Not everyone has searched" in player.screen
    moves = (*TO_BOSS, "all | 1 1 1 6")  # Bob dies
    async with playing(campaign(ANN, BOB, moves=moves, name="grim")) as player:
        await player.choose("Flee")
        assert "with all their goods: Bob" in player.screen
        await player.choose("Yes")
        assert player.party["Bob"].buried


async def test_after_a_question_in_town_the_cursor_is_not_on_the_way_out(campaign):
    async with playing(campaign(ANN, BOB, moves=TO_TOWN, real_dice=True)) as player:
        await player.choose("Steal")
        await player.press("enter", "6", "6")
        assert (player.highlighted, player.party["Ann"].coins) == ("Steal", 4 + 3)


async def test_a_wounded_trailblazers_risk_is_not_left_under_the_cursor_for_the_next(campaign):
    made = campaign(ANN, BOB, "Cid:human:thief", moves=(*TO_BOSS[:2], "onward | 3"), real_dice=True)
    async with playing(made) as player:
        await player.choose("Be the Trailblazer")
        await player.press("1", "1")
        assert player.highlighted == "Go through"


async def test_healing_a_potion_and_a_reroll(campaign):
    moves = ("buy Ann potion", "buy Ann experience", *TO_BOSS, "attack Ann | 1", "keep | 5")
    made = campaign(ANN, "Odo:human:priest", moves=moves, coins=12, real_dice=True)
    async with playing(made) as player:
        await player.choose("Reroll it", "It shows 4")
        await player.press("1")
        await player.choose("Healing by Odo", "It shows 1")
        await player.press("1")
        await player.choose("Drink a potion", "It shows 3")
        assert player.party["Ann"].hp == 7 - 4 + 1 + 2


async def test_sharing_out_reviving_and_replacing_the_dead(campaign):
    moves = ("buy Ann elixir", "depart undead", "path Ann | 1", "all | 6 1 6 1 6 6")
    made = campaign(ANN, BOB, "Cid:human:thief", "Dee:human:thief", moves=moves, coins=6)
    async with playing(made) as player:
        assert "Bob is dead. The Leader shares" in player.screen
        await player.choose("All to Dee", "Split the coins")
        assert [one.coins for one in player.party.values()] == [4, 0, 0, 15]
        await player.press("2")
        await player.choose("Elixir from Ann", "Turn home")
        await player.press("3")
        await player.choose("Replace with a new hero")
        await player.press(*"Eve", "enter", "enter", "enter")
        assert {name: one.hp for name, one in player.party.items()} == {
            "Ann": 7,
            "Bob": 1,
            "Eve": 6,  # a thief, like Cid
            "Dee": 6,
        }


async def test_taking_treasure_as_an_item(campaign):
    async with playing(campaign(ANN, moves=(*TO_BOSS, "all | 6", "all | 3 5"))) as player:
        await player.choose("Take an item instead", "Take instead: Amulet")
        assert (player.party["Ann"].coins, player.party["Ann"].items) == (3, ("amulet",))


async def test_the_three_town_rolls(campaign):
    made = campaign(ANN, BOB, moves=("buy Ann torch", *TO_TOWN), real_dice=True)
    async with playing(made) as player:
        await player.choose("Carouse", "It shows 5", "Toughening", "Gamble", "Torch")
        await player.go_to("Coins")
        await player.press("right", "right")
        await player.choose("Cheat, staking 2 coins, Torch", "It shows 3")
        await player.choose("Steal", "It shows 5", "It shows 6")
        assert (player.party["Ann"].hp, player.party["Ann"].coins) == (8, 2 + 4 + 3)


async def test_naming_the_leader_and_retiring(campaign):
    async with playing(campaign(ANN, BOB, moves=TO_TOWN)) as player:
        await player.press("tab")
        await player.choose("Make Leader", "Retire", "Yes")
        assert "Bob ★" in player.screen
        assert "Score: 18" in player.screen  # a Boss and 4 coins each


async def test_a_halt_offers_free_healing_before_the_way_on(campaign):
    moves = ("depart undead", "path Ann | 3", "all | 1 6 6")  # Ann slips, for 3
    async with playing(campaign(ANN, "Odo:human:priest", moves=moves)) as player:
        assert player.highlighted == "Healing by Odo"
        await player.press("enter")
        assert player.party["Ann"].hp > 4 and player.highlighted.startswith("Onward")


async def test_the_town_offers_a_newcomer_for_the_dead_before_the_gate(campaign):
    moves = ("depart undead", "path Ann | 1", "all | 6 1 6", "home")  # Bob dies
    async with playing(campaign(ANN, BOB, moves=moves)) as player:
        assert player.highlighted == "Replace with a new hero"
        await player.press("enter", "enter", "enter", "enter")
        assert [(one.hero_class, one.hp) for one in player.party.values()][1] == ("thief", 6)


async def test_a_beaten_foe_is_not_offered_for_attack_to_the_whole_party(campaign):
    moves = (*TO_BOSS, "attack Ann | 6", "attack Bob | 1 1", "attack Ann | 6")
    async with playing(campaign(ANN, BOB, moves=moves)) as player:
        assert "Finish the round" in player.screen and "Everyone attacks" not in player.screen


async def test_the_shop_gives_the_same_chance_of_a_clear_path_as_the_trip(campaign):
    async with playing(campaign(ANN)) as player:
        await player.choose("Shop")
        assert "Pathfinding: 33% → 50%" in player.screen  # 5–6, and with a Map 4–6


async def test_carousing_says_what_it_can_bring(campaign):
    async with playing(campaign(ANN, BOB, moves=TO_TOWN)) as player:
        await player.go_to("Carouse")
        assert "1–2: damage d3; 3–4: heal d3; 5–6: a free upgrade, or heal d6." in player.screen


async def test_a_hero_with_nothing_to_stake_is_not_sent_to_the_betting_form(campaign):
    async with playing(campaign(ANN, BOB, moves=(*TO_TOWN, "give Ann Bob 4"))) as player:
        await player.choose("Gamble")
        assert player.page == "PlayScreen" and "Ann has nothing to stake." in player.screen


async def test_a_new_round_offers_a_priest_to_heal_the_weakest_before_everyone_attacks(campaign):
    moves = (*TO_BOSS, "attack Ann | 1 1")
    async with playing(campaign(ANN, "Odo:human:priest", moves=moves, real_dice=True)) as player:
        await player.press("home", "enter", "1", "5")  # Odo misses, and is left with 1 HP
        assert player.highlighted == "Heal…"
        await player.press("enter", "enter", "6")
        assert player.party["Odo"].hp == 4 and player.highlighted.startswith("Attack")


async def test_the_cursor_leaves_everyones_roll_when_it_could_well_kill(campaign):
    moves = (*TO_BOSS, "all | 1 1 1 4")  # Bob is left with 1 HP, and any failure kills him
    async with playing(campaign(ANN, BOB, moves=moves)) as player:
        assert player.highlighted.startswith("Attack")
        assert player.app.session.selected == player.party["Ann"].id


async def test_the_cursor_stays_on_everyones_roll_while_a_death_is_unlikely(campaign):
    # Each misses on 1 to 3, and only a 6 of damage kills: together 16% at most.
    async with playing(campaign(ANN, "Bob:human:warrior", moves=TO_BOSS)) as player:
        assert player.highlighted.startswith("Everyone attacks")


async def test_in_town_each_enter_buys_a_potion_for_the_weakest_until_all_are_well(campaign):
    moves = ("depart undead", "path Ann | 3", "all | 1 1 1 6", "home")  # they lose 1 and 3 HP
    async with playing(campaign(ANN, BOB, moves=moves, real_dice=True)) as player:
        await player.choose("Buy a potion for Bob 3/6", "It shows 6")
        await player.press("enter", "1", "enter")
        assert [(one.hp, one.coins) for one in player.party.values()] == [(7, 1), (6, 1)]
        assert player.highlighted == "Buy a potion" and "Nobody is hurt." in player.screen


async def test_in_town_one_row_buys_an_elixir_and_revives(campaign):
    moves = ("depart undead", "path Ann | 1", "all | 6 1 6", "home")  # Ann inherits 3 coins
    async with playing(campaign(ANN, BOB, moves=moves)) as player:
        await player.choose("Buy an Elixir and revive")
        assert (player.party["Bob"].hp, player.party["Ann"].coins) == (1, 3 + 3 - 5)


async def test_a_halt_offers_a_weak_hero_a_potion_before_the_way_on(campaign):
    moves = ("buy Bob potion", "depart undead", "path Ann | 1", "all | 1 5 6")
    async with playing(campaign(ANN, BOB, moves=moves)) as player:
        assert player.highlighted == "Potion from Bob"
        await player.press("enter")
        assert player.party["Ann"].hp > 2 and player.highlighted.startswith("Onward")


async def test_a_gift_of_an_item_leaves_the_coins_unless_a_sum_was_chosen(campaign):
    async with playing(campaign(ANN, BOB, moves=("buy Ann torch",))) as player:
        await player.choose("Give…", "Torch", "Give to Bob")
        assert (player.party["Bob"].coins, player.party["Bob"].items) == (3, ("torch",))


async def test_a_lone_hero_has_no_rows_for_everyone_and_is_told_the_epics_damage(campaign):
    async with playing(campaign(ANN, moves=("epic undead", *TO_BOSS[1:]))) as player:
        assert "Everyone" not in player.screen and "a miss costs d6×2" in player.screen


async def test_choosing_a_dead_hero_does_not_put_the_cursor_on_retiring(campaign):
    moves = ("depart undead", "path Ann | 1", "all | 6 1 6", "home")  # Bob dies
    async with playing(campaign(ANN, BOB, moves=moves)) as player:
        await player.press("1")
        await player.go_to("Steal")
        await player.press("2")
        assert player.highlighted == "Buy an Elixir and revive"


async def test_the_odds_in_the_list_and_the_party_follow_a_change_of_language(campaign):
    async with playing(campaign("Ann:human:priest", moves=["depart undead"])) as player:
        assert "clear 33%" in player.words
        await player.press("f2")
        assert "33%" in player.words and "clear" not in player.screen


async def test_a_hero_who_has_rolled_and_failed_gets_no_tick(campaign):
    moves = ["depart undead", "path Ann | 3", "cross Ann | 1 1", "cross Bob | 1 1"]
    heroes = ("Ann:human:priest", "Bob:orc:warrior", "Cy:orc:warrior")
    async with playing(campaign(*heroes, moves=moves)) as player:
        ann = next(line for line in player.lines if "Ann" in line and "/6" in line)
        assert "rolled" in ann and "✓" not in ann
