from hypothesis import given
from hypothesis import strategies as st

from bot.screens.buttons import ButtonData, Verb, decode

ids = st.integers(0, 10**15)
actions = st.builds(
    ButtonData, ids, ids, st.integers(0, 10**6), st.sampled_from(Verb), st.sampled_from(["", "end j10"])
)


@given(actions)
def test_an_action_comes_back_whole_from_a_button(action):
    assert decode(action.encode()) == action
    assert len(action.encode().encode()) <= 64


@given(actions, st.integers(0, 60), st.text(max_size=30))
def test_damaged_data_is_nothing_or_an_action_that_the_database_can_hold(action, place, damage):
    data = action.encode()
    found = decode(data[:place] + damage + data[place + 1 :])
    assert found is None or max(found.board_id, found.match_id, found.version) < 2**63


def test_the_form_of_buttons_that_sit_in_chats_is_kept():
    assert decode("12.34.5.m.e5") == ButtonData(12, 34, 5, Verb.MOVE, "e5")
