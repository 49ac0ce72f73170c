import re

import pytest

from bot.commands.arguments import words_of
from bot.commands.catalogue import commands
from bot.games.registry import GAMES
from bot.i18n import LANGUAGES
from bot.i18n.languages import own_name
from tests.conversations.playing import short_game, solve
from tests.world import grid, has, labels


async def test_the_command_menu_is_registered_in_every_language(world):
    if world.on_telegram:
        menus = world.platform.commands
        assert {"", "ru", "zh", "all_group_chats ru"} <= set(menus)
        assert {entry["command"] for menu in menus.values() for entry in menu} == set(commands())
        assert menus["ru"][-1]["description"] == "Все команды"
    else:
        assert [entry["name"] for entry in world.platform.commands] == list(commands())
        assert world.platform.commands[-1]["description_localizations"]["ru"] == "Все команды"


async def test_start_offers_each_game_and_continues_an_unfinished_one(world):
    page = await world.fox.types("/start")
    assert not has(page, "Continue")
    await world.fox.taps(page, "Bandera")
    board = world.fox.chat.messages[-1]
    await world.fox.plays(board, "b2")
    position = grid(board)
    await world.fox.taps(await world.fox.types("/start"), "Continue")
    assert grid(world.fox.chat.messages[-1]) == position


async def test_board_posts_the_game_again_and_the_old_message_points_down(world):
    old = await world.fox.types("/bandera 10")
    await world.fox.taps(old, "↘️")
    text, stale = old.text, old.buttons[0]
    new = await world.fox.types("/board")
    assert new.text == text
    assert "moved down" in old.text
    assert labels(old) == []
    await world.fox.presses(old, stale)
    assert "1 tap ·" in new.text


async def test_start_is_the_games_and_three_buttons_more(world):
    for chat in (None, world.group):
        assert labels(await world.fox.types("/start", chat))[len(GAMES) :] == ["📅 Daily puzzle", "🎓 Learn", "➕ More"]


@pytest.mark.parametrize("in_group", [False, True])
async def test_the_buttons_of_help_lead_to_every_command_and_option_word(world, in_group):
    chat = world.group if in_group else None
    page, text, reached = await world.fox.types("/help", chat), "", {"help"}
    for way in [[], ["Settings"], *([each.label] for each in page.buttons if ":/help " in each.data)]:
        if way:
            await world.fox.taps(page, *way)
        text += page.text
        reached |= set(re.findall(r"(?<!\w)/([a-z]+)", " ".join([page.text, *(each.data for each in page.buttons)])))
        page = await world.fox.types("/help", chat)
    assert reached == set(commands())
    assert "Par is" in text
    assert [word for game in GAMES.values() for word in words_of(game) if word not in text] == []


@pytest.mark.only("telegram")
async def test_rules_explain_a_clock_a_level_and_par(world):
    for text in ("5+3", "reversi 10 + 5", "Clock", "level 3", "size"):
        assert "5+3 is a clock" in (await world.fox.types(f"/rules {text}")).text
    for text in ("par", "bandera Par?"):
        assert (await world.fox.types(f"/rules {text}")).text.startswith("Par is")
    assert "is no game or option" in (await world.fox.types("/rules parcheesi")).text


async def test_rules_turn_their_page_in_place_and_never_cover_a_board(world):
    page = await world.fox.types("/rules")
    await world.fox.taps(page, "Reversi")
    assert "you pass" in page.text
    board = await world.fox.types("/bandera")
    await world.fox.taps(board, "⋯", "Rules")
    assert grid(board)
    assert "edges wrap" in world.fox.chat.messages[-1].text


@pytest.mark.parametrize(("language", "taps"), [("ru", "0 ходов"), ("zh", "0 步"), ("sw", "0 taps")])
async def test_the_language_follows_the_client(world, language, taps):
    board = await world.person("Hare", "hare", language=language).types("/bandera")
    assert taps in board.text


async def test_a_chosen_language_redraws_live_boards_and_outlasts_a_restart(world):
    board = await world.fox.types("/bandera")
    page = await world.fox.types("/settings")
    await world.fox.taps(page, "🌐", "Русский")
    assert "Настройки" in page.text
    await world.restart()
    await world.fox.plays(board, "a1")
    assert "1 ход ·" in board.text
    await world.fox.taps(page, "🌐", "📱")
    assert "1 tap ·" in board.text


async def test_a_shared_board_speaks_the_chats_language_and_a_toast_the_pressers(world):
    board = await world.fox.types("/bandera", world.group)
    assert "чужая партия" in await world.person("Hare", "hare", language="ru").plays(board, "a1")
    await world.fox.taps(await world.fox.types("/settings", world.group), "👥", "中文")
    assert "0 步" in board.text
    assert "someone else's game" in await world.owl.plays(board, "a1")


async def test_a_command_with_no_game_says_how_to_start_one(world):
    for command in ("/move e5", "/board", "/hint", "/undo", "/resign"):
        reply = await world.fox.types(command, world.group)
        assert reply.text == "You have no game in this chat. Send /start to pick one."
        assert world.on_telegram or reply.visible_to == world.fox.id


@pytest.mark.only("telegram")
async def test_a_group_puzzle_goes_on_in_private_for_its_player_only(world):
    shared = await world.fox.types("/bandera", world.group)
    await world.fox.taps(shared, "⋯", "Go on in private")
    payload = world.fox.answer.url.removeprefix("https://t.me/tabletap_bot?start=")
    assert "not one of your games" in (await world.owl.types(f"/start {payload}")).text
    private = await world.fox.types(f"/start {payload}")
    await world.fox.plays(private, "a1")
    assert "1 tap ·" in shared.text
    assert grid(private) == grid(shared)
    await world.fox.taps(private, "⋯", "Size", "3", "Yes")
    await solve(world.fox, private)
    assert (await world.fox.types("/records", world.group)).text.count("3×3") == 1


async def test_continue_names_the_opponent_and_the_turn_and_lists_a_waiting_rematch(world):
    fox, owl = world.fox, world.owl
    await fox.plays(await world.game_of("/gomoku"), "h8")
    await fox.taps(await short_game(world, loser=owl), "Rematch")
    await fox.types("/reversi 3")
    assert labels(await fox.types("/start"))[4:7] == [
        "▶️ Continue: Reversi · 🤖 3 · your move",
        "🔄 Rematch: Reversi · Owl · waiting",
        "▶️ Continue: Gomoku · Owl · their move",
    ]
    page = await owl.types("/start")
    assert labels(page)[4:6] == ["🔄 Rematch: Reversi · Fox · your answer", "▶️ Continue: Gomoku · Fox · your move"]
    await owl.taps(page, "Rematch")
    await owl.taps(board := owl.chat.messages[-1], "Accept")
    await owl.plays(board, "f5")
    assert any("⚫ 4 Owl · ⚪ 1 Fox" in message.text for message in world.group.messages)


@pytest.mark.parametrize("name", ["help", "rules", "records", "top", "stats", "settings", "invite", "daily"])
async def test_every_page_leads_back(world, name):
    await world.fox.taps(page := await world.fox.types(f"/{name}"), "Back")
    assert "Welcome" in page.text


async def test_settings_marks_each_current_choice_and_speaks_one_language(world):
    page = await world.fox.types("/settings", world.group)
    assert labels(page)[:3] == ["👥 English", "👤 English", "Emoji ✓"]
    await world.fox.taps(page, "👤")
    assert len(labels(page)) == len(LANGUAGES) + 2
    assert [label for label in labels(page) if "✓" in label] == ["📱 Same as my app ✓"]
    await world.fox.taps(page, "Back", "👥", "中文", "Wide", "👤", "Русский")
    assert labels(page)[:2] == [f"👥 {own_name('zh')}", "👤 Русский"]
    assert [label for label in labels(page) if "✓" in label] == ["Широко ✓"]
    assert page.text.startswith("⚙️ Настройки")
    await world.fox.taps(page, "👥")
    assert [label for label in labels(page) if "✓" in label] == [f"{own_name('zh')} ✓"]


@pytest.mark.only("telegram")
async def test_a_language_can_be_typed_as_any_client_would_name_it(world):
    assert "Настройки" in (await world.fox.types("/settings RU-ru")).text
    assert "设置" in (await world.fox.types("/settings language zh_Hans")).text
    assert (await world.owl.types("/settings tlh")).text.startswith("There is no such setting")


async def test_top_in_private_shows_ones_own_rating(world):
    await short_game(world, loser=world.owl)
    assert "Reversi\n1) Fox · 1579?" in (await world.fox.types("/top")).text


async def test_stats_shows_whoever_is_named_if_they_play_in_this_chat(world):
    async def stats_of(person, chat):
        await world.platform.command(world.fox.user, chat, "stats", f"@{person.user.name}", {"player": person.user})
        await world.settle()
        return chat.messages[-1].text

    await short_game(world, loser=world.owl)
    assert (await stats_of(world.owl, world.group)).startswith("📊 Statistics of Owl\n\n⚫ Reversi · 1421?")
    assert "not played in this chat" in await stats_of(world.owl, world.fox.chat)
    assert "not played in this chat" in await stats_of(world.elk, world.group)
