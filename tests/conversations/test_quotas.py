from bot.commands import quotas
from tests.world import button, grid


async def test_a_person_has_a_limit_of_unfinished_games_and_finishing_one_makes_room(world, monkeypatch):
    monkeypatch.setattr(quotas, "GAMES_A_PERSON", 2)
    first, _ = await world.fox.types("/bandera"), await world.fox.types("/reversi", world.group)
    refusal = await world.fox.types("/gomoku 1", world.group)
    assert "limit is 2 unfinished games" in refusal.text
    assert world.on_telegram or refusal.visible_to == world.fox.id

    challenge = await world.owl.types("/gomoku", world.group)
    assert "limit is 2" in await world.fox.taps(challenge, "Join")
    await world.fox.taps(first, "⋯", "New deal", "⋯", "Resign", "Yes")
    await world.fox.taps(challenge, "Join")
    assert grid(challenge)
    assert "limit is 2" in await world.fox.taps(first, "Again")


async def test_a_chat_has_a_limit_of_its_own(world, monkeypatch):
    monkeypatch.setattr(quotas, "GAMES_A_CHAT", 2)
    for person in (world.fox, world.owl):
        await person.types("/bandera", world.group)
    assert "limit of 2" in (await world.elk.types("/bandera", world.group)).text
    assert grid(await world.elk.types("/bandera"))


async def test_a_chat_can_watch_three_games_at_once_and_paused_ones_block_nobody(world, monkeypatch):
    monkeypatch.setattr("bot.engines.computer.EXHIBITION_SECONDS", 3600)
    await world.fox.taps(paused := await world.fox.types("/gomoku watch", world.group), "Pause")
    for _ in range(3):
        assert grid(await world.owl.types("/gomoku watch", world.group))
    assert "can watch 3 games" in (await world.owl.types("/reversi watch", world.group)).text
    assert "can watch 3 games" in await world.fox.taps(paused, "Go on")


async def test_watched_games_count_towards_their_hosts_limit_and_can_be_found_again(world, monkeypatch):
    monkeypatch.setattr(quotas, "GAMES_A_PERSON", 2)
    for chat in (world.group, world.platform.group()):
        await world.fox.taps(await world.fox.types("/gomoku watch", chat), "Pause")
    assert "limit is 2" in (await world.fox.types("/gomoku watch")).text
    await world.fox.taps(await world.fox.types("/start"), "Continue")
    await world.fox.taps(world.fox.chat.messages[-1], "Stop")
    assert grid(await world.fox.types("/gomoku watch"))


async def test_ten_people_who_ask_together_are_all_answered_and_a_board_does_not_wait_for_them(world):
    board, drawn = await world.fox.types("/bandera", world.group), []
    world.platform.on_draw = drawn.append
    people = [world.person(f"Hare{number}") for number in range(10)]
    for person in people:
        await world.platform.command(person.user, world.group, "stats")
    await world.platform.press(world.fox.user, board, board.buttons[0])
    await world.app.database.run(lambda tx: None)  # By now the board has joined the queue.
    await world.settle()
    assert {message.text.splitlines()[0] for message in drawn if message is not board} == {
        f"📊 Statistics of {person.user.name}" for person in people
    }
    assert drawn.index(board) <= 1 or not world.on_telegram


async def test_a_flood_of_presses_is_refused_and_soon_forgiven(world, monkeypatch):
    monkeypatch.setattr(quotas, "PRESSES", quotas.Rate(a_second=0.01, at_once=3))
    board, others = await world.fox.types("/bandera"), await world.owl.types("/bandera")
    more = button(board, "⋯")
    assert [await world.fox.presses(board, more) for _ in range(4)] == ["", "", "", quotas.TOO_FAST.message]
    assert await world.owl.taps(others, "⋯") == ""
    await world.wait(100)
    assert await world.fox.presses(board, more) == ""
