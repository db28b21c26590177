"""Letting time pass: by the turn, by a length, or at rest. In a chase, that runs the chase."""

from collections.abc import Collection
from dataclasses import replace
from math import ceil

from bot.refusal import Refusal
from bot.rules.figures import HOUR, MINUTE
from bot.rules.frontiers.book import BOOK, DURATION, TURN
from bot.rules.frontiers.chase import Chase
from bot.rules.frontiers.mover import WINDED, Mover
from bot.rules.frontiers.rest import rested
from bot.table.actions.journeys.chase_card import chase_card
from bot.table.actions.journeys.chasing import run_chase, runners_of
from bot.table.actions.journeys.passing import advance, what_passed
from bot.table.actions.movement.bursting import attempt_bursts
from bot.table.card import Button, Card
from bot.table.order import action
from bot.table.play import Play
from bot.table.who import Who
from bot.table.wording import ids_of, report, span, state_lines
from bot.text import listed

_REST_LENGTH = replace(DURATION, bare="min")
_SLEEP_LENGTH = replace(DURATION, bare="h")


@action()
def time(play: Play, length: str | None = None) -> Card:
    return _let_pass(play, length)


def _let_pass(play: Play, length: str | None) -> Card:
    play.require("table")
    chase, before = play.table.chase, play.table
    seconds = ceil(DURATION.read(length)) if length else chase.turn_seconds if chase else TURN
    if chase:
        card = _run(play, chase, seconds)
    else:
        advance(play, seconds)
        card = Card(f"Time passes: {span(seconds)}", buttons=[Button("Next turn", time())])
    card.lines = [*card.lines, *what_passed(play, before)]
    return card


@action()
def next_turn(play: Play, at: int) -> Card:
    """A chase's button, which runs the turn that began `at` and no other."""
    if not play.table.chase or play.now != at:
        raise Refusal("That turn has been run already. /chase show has how things stand.")
    return _let_pass(play, None)


@action()
def rest(play: Play, length: str | None = None, sleep: bool = False, who: Who = None) -> Card:
    play.require("table")
    if length:
        seconds = ceil((_SLEEP_LENGTH if sleep else _REST_LENGTH).read(length))
    else:
        seconds = BOOK.rest.sleep_hours * HOUR if sleep else BOOK.rest.minutes * MINUTE
    before, movers = play.table, play.movers(who, "any", default="party")
    chased = _run(play, before.chase, seconds, ids_of(movers)) if before.chase else None
    if not chased:
        advance(play, seconds)
    resting = play.movers(ids_of(movers), "any")
    refreshed = [rested(mover, seconds, asleep=sleep).character for mover in resting]
    play.put(*refreshed)
    healed = [it for it, mover in zip(refreshed, movers, strict=True) if it.damage < mover.character.damage]
    lines = state_lines(play, healed)
    if not healed and any(it.damage for it in refreshed):
        lines.append(f"Stamina comes back at 1 for every {BOOK.rest.hours_per_stamina} h of rest, added up.")
    names = listed([mover.name for mover in movers], most=4)
    headline = f"{'Sleep' if sleep else 'Rest'} for {span(seconds)}: {names}"
    card = chased or Card(headline)
    card.lines = [*([headline] if chased else []), *card.lines, *lines, *what_passed(play, before)]
    return card


def _run(play: Play, chase: Chase, seconds: int, resting: Collection[int] = ()) -> Card:
    chase, events = run_chase(play, chase, seconds, resting)
    card = live_chase_card(play, chase)
    card.lines = [*events, "", *card.lines] if events else card.lines
    return card


def live_chase_card(play: Play, chase: Chase) -> Card:
    card = chase_card(play, chase)
    if not chase.over:
        burst = [] if chase.overland else [Button("Burst", chase_burst(), in_place=True)]
        card.buttons = [*burst, Button("Next turn", next_turn(play.now), in_place=True)]
    return card


@action()
def chase_burst(play: Play) -> Card:
    chase = play.table.chase
    if not chase:
        raise Refusal("That chase is over. /burst still works without one.")
    outcomes = attempt_bursts(play, play.movers(ids_of(_pressers_runners(play, chase))))
    result = report(play, "Bursts", outcomes)
    card = live_chase_card(play, chase)
    card.headline, card.tone, card.lines = result.headline, result.tone, [*result.lines, "", *card.lines]
    return card


def _pressers_runners(play: Play, chase: Chase) -> list[Mover]:
    """Their own runner who has yet to try, the active one first; or else the NPCs that they run."""
    movers = runners_of(play, chase)
    running = [movers[it.character] for it in chase.runners if it.outcome == "running" and it.character]
    active = play.table.active(play.actor.id)
    own = [it for it in running if it.character.owner == play.actor.id]
    if own:
        return [min(own, key=lambda it: (bool(it.character.surge or it.immobile), it.character != active))]
    if npcs := [it for it in running if it.character.owner is None and play.may("act", it.character)]:
        return [it for it in npcs if not (it.character.surge or it.immobile or WINDED in it.status)] or npcs
    raise Refusal("You have no runner in this chase. The referee can use /burst with who.")
