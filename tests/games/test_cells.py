import pytest

from bot.games.cells import Cell, InvalidMoveError, parse_cell


@pytest.mark.parametrize(
    "typed", ["e5", "E5", "e 5", "5e", "e-5", "ｅ５", "Ｅ　５", "е5", "Е5", " e5 ", "e,5", "5 E", "e–5", "(e5).", "e05"]
)
def test_a_cell_is_read_as_people_type_it(typed):
    assert parse_cell(typed, 8) == Cell(row=4, column=4)


@pytest.mark.parametrize(("typed", "cell"), [("А1", "a1"), ("В2", "b2"), ("с3", "c3"), ("Н8", "h8"), ("10j", "j10")])
def test_other_look_alikes_and_two_digit_rows(typed, cell):
    assert str(parse_cell(typed, 10)) == cell


@pytest.mark.parametrize("typed", ["", "e", "5", "ee5", "e5e", "e 1 0", "ж5", "e5 d4", "e555"])
def test_what_is_no_cell_gets_an_example(typed):
    with pytest.raises(InvalidMoveError, match=r"a letter and a number\. Example: /move c3"):
        parse_cell(typed, 8)


@pytest.mark.parametrize("typed", ["i1", "a9", "a0"])
def test_a_cell_off_the_board_names_the_boards_corners(typed):
    with pytest.raises(InvalidMoveError, match=f"no {typed}: this board runs from a1 to h8"):
        parse_cell(typed, 8)
