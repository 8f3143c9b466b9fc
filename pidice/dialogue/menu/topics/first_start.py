"""The first start asks for whatever the settings do not say."""

from dataclasses import replace

from pidice.dialogue.menu.pick_game import pick_board, pick_players, pick_way
from pidice.dialogue.menu.questions import Asking, Outcome, Question, choose
from pidice.dialogue.menu.topics.preferences import how_to_play, how_to_press
from pidice.dialogue.table import Table
from pidice.engine.beats import Beats, pages
from pidice.engine.session import Session
from pidice.engine.topic import Topic
from pidice.games.race.presenter import TRACKED
from pidice.narration.catalogue import LANGUAGES, catalogue


def first_start(table: Table, about: int) -> Asking[Outcome]:
    settings, way = table.settings, TRACKED
    if settings.language is None:
        offers = tuple(catalogue(code).say("language.offer") for code in LANGUAGES)
        title = " · ".join(catalogue(code).text("screen.language") for code in LANGUAGES)
        settings = replace(settings, language=LANGUAGES[(yield Question((), offers, title=title))])
    narrator = replace(table, settings=settings).narrator

    ref = settings.board
    if ref is None or ref not in table.shelf:
        ref = yield from pick_board(table, narrator, "setup.board")
        way = yield from pick_way(narrator, table.shelf[ref])
    board = table.shelf[ref]
    players = settings.players or (yield from pick_players(narrator, board))

    settings = replace(settings, board=ref, players=players)
    record = Session.begin(ref, board, players, way=way)
    button = pages(how_to_press(narrator))
    if settings == table.settings:
        return Outcome(button, new_game=record)

    check = bool(board.jumps) and board.numbered
    nothing: Beats = ()
    options: list[tuple[str, tuple[Beats, Topic | None]]] = [
        ("setup.play", (nothing, None)),
        ("setup.explain", (how_to_play(replace(table, settings=settings, saved=record)), None)),
    ]
    options += [("teach.check", (nothing, Topic("check")))] if check else []
    options += [("teach.teach", (nothing, Topic("count up")))] if board.learning else []
    prompt = (narrator.say("setup.boards_differ") if check else ()) + narrator.say("setup.what_now")
    say, then = yield from choose(narrator, prompt, [(narrator.say(k), v) for k, v in options])
    return Outcome(say or button, new_game=record, settings=settings, then=then)
