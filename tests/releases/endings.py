"""Games that end in every way that gives a result. `0002-endings.sql` is what commit fc90467 stored of them."""

from tests.conversations.playing import WIPEOUT, alternate, resign, solve


async def duel(world):
    """Fox's board and Owl's."""
    first = await world.game_of("/bandera 3")
    return first, next(message for message in reversed(world.group.messages) if "Owl, in a duel" in message.text)


async def play(world):
    """Returns a challenge to a username, which its owner has declined."""
    fox, owl = world.fox, world.owl
    await solve(fox, await fox.types("/bandera 3", world.group))
    await resign(fox, await fox.types("/bandera 4"))
    await resign(fox, await fox.types("/gomoku 1"))
    await fox.taps(await fox.types("/reversi 1"), "Level", "Swap sides")
    await fox.plays(helped := await fox.types("/bandera 3"), "a1")
    await fox.taps(helped, "↩️", "anyway")
    await solve(fox, helped)
    await owl.types("/bandera 3")
    await alternate(fox, owl, await world.game_of("/reversi"), WIPEOUT)
    await resign(fox, await world.game_of("/reversi"))
    await fox.taps(drawn := await world.game_of("/gomoku"), "⋯", "Draw")
    await world.wait(1)
    await owl.taps(drawn, "⋯", "✅")
    for ending in (resign, solve, lambda person, board: person.plays(board, *["a1"] * 9), None):
        first, second = await duel(world)
        await solve(fox, first)
        if ending:
            await ending(owl, second)
    await world.elk.taps(declined := await fox.types("/gomoku @elk", world.group), "Decline")
    return declined
