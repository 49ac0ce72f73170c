"""What is read from Telegram's updates, and what is skipped."""

import json

import pytest

from bot.adapters.telegram import updates
from bot.adapters.telegram.api import read_update

FOX = {"id": 7, "is_bot": False, "first_name": "Fox", "language_code": "de"}
IN_A_TOPIC = {
    "message_id": 3,
    "from": {"id": 1, "is_bot": True, "first_name": "Tabletap"},
    "chat": {"id": -(10**12) - 5, "type": "supergroup", "is_forum": True},
    "message_thread_id": 2,
    "is_topic_message": True,
    "reply_markup": {"inline_keyboard": [[{"text": "⬜", "callback_data": "1.1.1.m.a1"}]]},
}


@pytest.mark.parametrize("where", [{"message": IN_A_TOPIC}, {"inline_message_id": "AgAA"}])
def test_a_press_reads_the_same_without_the_fields_that_are_skipped(where):
    update = {"update_id": 9, "callback_query": {"id": "4", "from": FOX, "chat_instance": "8", "data": "x", **where}}
    read = read_update(json.dumps(update).encode())
    assert updates.press(read) == updates.press(update)
    assert "reply_markup" not in read["callback_query"].get("message", {})
