"""A stock discord.py bot that stores nothing, with the components of our 8×8 Bandera board: a text and 32 buttons.

As in the library's examples, each message keeps one view in memory, and a press is answered by editing the message.
"""

import logging
import os

import discord
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.games.cells import all_cells

GRID = ("⬜" * 8 + " 1\n") * 9 + "Make it one colour. Tap: ⬜→🟥→⬛, matching neighbours step back.\n"


class Key(ui.Button["Board"]):
    async def callback(self, interaction: discord.Interaction) -> None:
        assert self.view is not None
        self.label = "🟥" if self.label == "⬜" else "⬜"
        self.view.taps += 1
        self.view.text.content = f"{GRID}{self.view.taps} taps"
        await interaction.response.edit_message(view=self.view)


class Board(ui.LayoutView):
    def __init__(self) -> None:
        super().__init__(timeout=None)
        self.taps = 0
        self.text = ui.TextDisplay["Board"](f"{GRID}0 taps")
        self.add_item(self.text)
        actions = [f"m.{cell}" for cell in all_cells(5)] + [f"w.{number}" for number in range(7)]
        keys = [Key(label="⬜", custom_id=f"aa10a:1.1.1.{action}") for action in actions]
        for first in range(0, len(keys), 5):
            self.add_item(ui.ActionRow(*keys[first : first + 5]))


@app_commands.command()
async def bandera(interaction: discord.Interaction, size: int) -> None:
    await interaction.response.send_message(view=Board())


if __name__ == "__main__":
    Route.BASE = os.environ["DISCORD_API_URL"]
    DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["DISCORD_GATEWAY_URL"])
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client = discord.Client(intents=discord.Intents.default())
    app_commands.CommandTree(client).add_command(bandera)
    client.run(os.environ["DISCORD_TOKEN"], log_level=logging.WARNING)
