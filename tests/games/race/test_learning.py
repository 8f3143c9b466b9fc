"""Counting for herself, and finding squares."""

from tests.support.lines import grid, line, player


def test_the_counting_style_gives_nothing_away_until_a_press(box):
    box.menu("menu.grown_ups", "settings.style", player("Anna"), "settings.counting")
    assert box.roll(3).lines == [line("roll.one", name="Anna", roll=3), line("turn.count")]
    box.wait(60)
    assert (box.screen.dice, box.screen.stops, box.screen.icon, box.pegs) == (
        (3,),
        (),
        None,
        (1, 1),
    )
    box.press(2)
    assert box.listen().lines == [
        line("turn.repeat"),
        line("roll.one", name="Anna", roll=3),
        line("turn.count"),
    ]
    box.press()
    assert box.listen().opens_with(line("move.walk", start=1, end=4), line("move.ladder"))
    assert (box.screen.stops[-1].square, len(box.session.steps)) == ("14", 3)


def answer(box):
    box.wait(20)
    box.press()
    box.wait(10)
    return box.heard[-1]


def test_find_the_square_works_up_the_board_and_keeps_the_game(box, home):
    box.roll(3)
    saved, asked = home.game.read_bytes(), []
    box.menu("menu.new_game", "find.title")
    box.wait(5)
    while box.state.menu:
        assert box.heard[-1] == line("find.square")
        asked.append(square := box.heard[-1].values["end"])
        assert box.screen.answer.endswith(f"Find {square}")
        row, along = divmod(square - 1, 10)
        assert answer(box) == line("find.right" if row % 2 else "find.left", row_first=row * 10 + 1)
        place = 10 - along if row % 2 else along + 1
        assert answer(box) == line("game.on_grid", grid=grid(row + 1, place))
        answer(box)
    assert [(square - 1) // 10 for square in asked] == sorted([*range(10)] * 3)
    assert len(set(asked)) == 30
    assert box.heard[-3:] == [line("find.top"), line("find.back"), line("turn.next", name="Ben")]
    assert home.game.read_bytes() == saved


def test_it_asks_for_other_squares_another_time_and_a_hold_ends_it(box):
    firsts = set()
    for _ in range(6):
        box.menu("menu.new_game", "find.title")
        box.wait(5)
        firsts.add(box.heard[-1])
        box.hold()
        assert box.listen().opens_with(line("find.back"))
    assert len(firsts) > 2
