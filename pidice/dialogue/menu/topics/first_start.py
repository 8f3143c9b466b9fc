"""The first start asks for whatever the settings do not say."""

from dataclasses import replace
from functools import partial

from pidice.dialogue.menu.items import choose_item
from pidice.dialogue.menu.pick_game import game_items, pick_players, set_up
from pidice.dialogue.menu.topics.preferences import how_to_play, how_to_press
from pidice.dialogue.next_game import begin
from pidice.dialogue.questions import Asking, Outcome, Question, choose
from pidice.dialogue.table import Table
from pidice.engine.beats import pages
from pidice.engine.game import AnyGame
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.settings import Settings


def first_start(table: Table, about: int) -> Asking[Outcome]:
    stored = settings = table.settings
    if settings.language is None:
        offers = tuple(catalogue(code).say("language.offer") for code in LANGUAGES)
        title = " · ".join(catalogue(code).text("screen.language") for code in LANGUAGES)
        settings = replace(settings, language=LANGUAGES[(yield Question((), offers, title=title))])
    chosen = replace(table, settings=settings)
    if game := table.shelf.get(settings.board or ""):
        return (yield from _begin(chosen, game, stored))
    items = game_items(chosen, partial(_begin, stored=stored))
    items += [item for kind in table.kinds for item in kind.menu.new_games(chosen)]
    outcome = yield from choose_item(chosen, "setup.board", items)
    return replace(outcome, settings=outcome.settings or settings)


def _begin(table: Table, game: AnyGame, stored: Settings) -> Asking[Outcome]:
    """`stored` is what the settings file says."""
    narrator, say = table.narrator, table.narrator.say
    players = stored.players or (yield from pick_players(table, game))
    settings = replace(table.settings, board=game.id, players=players)
    if stored.board != game.id:
        game = yield from set_up(table, game, players)
    session = begin(table, game, players)
    begun = Outcome(pages(how_to_press(narrator)), new_game=session, settings=settings)
    if settings == stored:
        return begun

    steps = table.kind_of(game).menu.first_steps(narrator, game)
    others = steps.others.items()
    options = [
        (say(steps.play), begun),
        *((say(key), replace(begun, then=o.then, order=o.order)) for key, o in others),
        (say("setup.explain"), replace(begun, say=how_to_play(replace(table, saved=session)).say)),
    ]
    return (yield from choose(narrator, steps.advice + say("setup.what_now"), options))
