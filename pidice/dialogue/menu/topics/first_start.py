"""The first start asks for whatever the settings do not say."""

from dataclasses import replace

from pidice.dialogue.menu.pick_game import pick_game, pick_players
from pidice.dialogue.menu.topics.preferences import how_to_play, how_to_press
from pidice.dialogue.questions import Asking, Outcome, Question, choose
from pidice.dialogue.table import Table
from pidice.engine.beats import pages
from pidice.engine.session import Session
from pidice.narration.catalogue import LANGUAGES, catalogue


def first_start(table: Table, about: int) -> Asking[Outcome]:
    stored = settings = table.settings
    if settings.language is None:
        offers = tuple(catalogue(code).say("language.offer") for code in LANGUAGES)
        title = " · ".join(catalogue(code).text("screen.language") for code in LANGUAGES)
        settings = replace(settings, language=LANGUAGES[(yield Question((), offers, title=title))])
    table = replace(table, settings=settings)
    narrator, say = table.narrator, table.narrator.say

    game = table.shelf.get(settings.board or "") or (yield from pick_game(table, "setup.board"))
    players = settings.players or (yield from pick_players(table, game))
    settings = replace(settings, board=game.id, players=players)
    session = Session(game, players)
    begun = Outcome(pages(how_to_press(narrator)), new_game=session, settings=settings)
    if settings == stored:
        return begun

    advice, topics = table.kind_of(game).menu.first_steps(narrator, game)
    options = [
        (say("setup.play"), begun),
        (say("setup.explain"), replace(begun, say=how_to_play(replace(table, saved=session)).say)),
        *((say(key), replace(begun, then=topic)) for key, topic in topics.items()),
    ]
    return (yield from choose(narrator, advice + say("setup.what_now"), options))
