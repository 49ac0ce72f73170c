"""A stock python-telegram-bot that stores nothing: it answers each press, and edits a message of 64 buttons."""

import os
import sys
from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, Update
from telegram.ext import Application, CallbackQueryHandler, CommandHandler

from bot.games.cells import all_cells


def board(taps: int) -> dict[str, Any]:
    buttons = [InlineKeyboardButton("⬜", callback_data=f"1.1.{taps}.m.{cell}") for cell in all_cells(8)]
    rows = [buttons[first : first + 8] for first in range(0, 64, 8)]
    return {"text": ("⬜" * 8 + "\n") * 8 + f"{taps} taps", "reply_markup": InlineKeyboardMarkup(rows)}


async def start(update: Any, context: object) -> None:
    await update.message.reply_text(**board(0))


async def press(update: Any, context: object) -> None:
    query = update.callback_query
    await query.answer()
    await query.edit_message_text(**board(int(query.data.split(".")[2]) + 1))


if __name__ == "__main__":
    builder = (
        Application.builder().token(os.environ["TELEGRAM_TOKEN"]).base_url(f"{os.environ['TELEGRAM_API_URL']}/bot")
    )
    application = builder.concurrent_updates(int(sys.argv[1])).build()
    application.add_handlers([CommandHandler("bandera", start), CallbackQueryHandler(press)])
    application.run_polling(allowed_updates=[Update.MESSAGE, Update.CALLBACK_QUERY])
