"""/attack: the roll to hit, the damage, and Halve."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, inf

from bot import limits
from bot.dice import roll_amount
from bot.dice.notation import parse
from bot.dice.tree import Reference
from bot.engine import Button, Card, Context, Table, Who, action
from bot.engine.autocomplete import Suggestion, matching
from bot.engine.outcomes import changed, conclude, tone_of
from bot.engine.wording import alike_together, hide_if_npc, mark, state_line
from bot.errors import Refusal
from bot.features.attacks.aiming import cost_of, foes_of, line_up, out_of_sight, why_not
from bot.features.attacks.weapon import Wielded, weapon_for
from bot.features.characters.roster import read_damage
from bot.features.fights.card import turn_buttons
from bot.features.fights.order import or_whose_go
from bot.features.maps.reach import go_of
from bot.features.rolls.references import figure_of
from bot.rules.figures import counted, metres, number, signed
from bot.rules.frontiers.attacks import ATTACKS, Cover, Shot, Weapon, to_hit
from bot.rules.frontiers.book import TURN
from bot.rules.frontiers.character import UNCONSCIOUS, Character, Condition, Count
from bot.rules.frontiers.checks import PERCENTILE
from bot.rules.frontiers.mover import DEAD, Mover
from bot.rules.measures import DISTANCE
from bot.text import bold, fold, mention, secret_text

NEAREST = "nearest"
_UNSEEN = "Somebody unseen"
_MOST_HALVES = 6


@dataclass(slots=True)
class Blow:
    """How one attack went. `target` is as it was left."""

    shot: Shot
    target: Mover
    roll: str
    damage: int | None
    workings: list[str]


@action("attack")
def attack(
    ctx: Context,
    *,
    target: Who,
    weapon: str | None = None,
    damage: str | None = None,
    range: str | None = None,
    cover: Cover = "none",
    aim: bool = False,
    who: Who = None,
    modifier: int = 0,
) -> Card:
    """Each attacker rolls in turn. With `nearest`, each picks its own target from those still standing."""
    attackers = ctx.able(or_whose_go(ctx, who))
    # A hidden attacker stays hidden, though its target does not.
    ctx.transaction.about = [it.character.id for it in attackers if not it.character.hidden]
    typed_secrets = damage or modifier or weapon
    ctx.transaction.hides_options = any(
        it.character.hidden or (it.secret and typed_secrets) for it in attackers
    )
    distance = ctx.read(DISTANCE, range, zero=True) if range else None
    dice = read_damage(damage) if damage else None
    blows, causes = list[Blow](), list[tuple[Mover, str]]()
    for attacker in attackers:
        wielded = weapon_for(ctx.table, attacker.character, weapon)
        if not (victim := _victim(ctx, attacker.character, target, blows)):
            causes.append((attacker, f"{attacker.name} has no foe in sight."))
            continue
        shot = line_up(
            ctx.table, _fresh(ctx, attacker), victim, wielded.but(damage=dice) if dice else wielded, distance
        )
        shot.cover, shot.aim, shot.modifier = cover, aim, modifier
        if cause := why_not(shot):
            causes.append((attacker, cause))
        else:
            blows.append(_strike(ctx, shot))
            _remember(ctx, attacker.character, wielded, dice)
    if not blows:
        raise Refusal(*[cause for _, cause in causes[:10]])
    card = _card(ctx, blows)
    card.lines = [*card.lines, *_held_fire(causes)]
    return card


def _held_fire(causes: Sequence[tuple[Mover, str]]) -> list[str]:
    seen = [
        hide_if_npc(it, cause, f"{it.name} does not attack.")
        for it, cause in causes
        if not it.character.hidden
    ]
    unseen = [secret_text(cause) for it, cause in causes if it.character.hidden]
    return [*seen, *unseen][:10]


def _fresh(ctx: Context, mover: Mover) -> Mover:
    """As an earlier attack of the same command may have left it."""
    return ctx.table.mover(ctx.table.character(mover.character.id) or mover.character)


def _victim(ctx: Context, attacker: Character, target: Who, earlier: Sequence[Blow]) -> Mover | None:
    if isinstance(target, str) and fold(target) == NEAREST and NEAREST not in ctx.table.named:
        struck = Counter(it.target.character.id for it in earlier)
        foes = (it.character for it in foes_of(ctx.table, attacker, struck))
        if not (foe := next((it for it in foes if not out_of_sight(ctx.table, attacker, it)), None)):
            return None
        target = (foe.id,)
    return ctx.table.mover(ctx.character(target, "harm"))


def _remember(ctx: Context, attacker: Character, weapon: Weapon, damage: str | None) -> None:
    last = ctx.table.get(Wielded, attacker.id)
    if not last or damage or last.weapon != weapon.name:
        ctx.transaction.put(
            (last or Wielded(character=attacker.id, weapon=weapon.name)).using(weapon.name, damage)
        )
    if (go := go_of(ctx.table, attacker)) and not go.attacked:
        ctx.transaction.put(go.but(attacked=True))


def _strike(ctx: Context, shot: Shot) -> Blow:
    attacker, target, weapon, needed = shot.attacker, shot.target, shot.weapon, to_hit(shot)
    references = (it.name for it in parse(weapon.damage)[0].unknowns() if isinstance(it, Reference))
    sheet = {name: figure_of(ctx, attacker.character, name) for name in references}
    if sheet and not weapon.does_punching_score:  # the damage would spell out those scores
        ctx.require("see", [attacker.character])
    [face] = ctx.roll(PERCENTILE)
    blow = Blow(shot, target, hide_if_npc(attacker, f"{face} vs {needed.chance}", f"rolled {face}"), None, [])
    if face <= needed.chance:
        total, working = roll_amount(weapon.damage, ctx, sheet)
        blow.damage = min(max(total, 0), limits.HARM)
        blow.target = target.hurt(blow.damage)
        if working != str(total) and not weapon.does_punching_score:
            blow.workings.append(working)
        if face <= ATTACKS.knocks_out:
            blow.target = _knocked_out(ctx, blow.target)
        ctx.transaction.put(blow.target.character)
    if weapon.uses and (held := attacker.character.counter(weapon.uses.counter)):
        left = held.value - cost_of(weapon)
        ctx.transaction.put(attacker.character.counting(held.name, left))
        blow.workings.append(f"{number(left)} {mention(attacker.character.id, held.name)} left")
    return blow


def _knocked_out(ctx: Context, target: Mover) -> Mover:
    """Whoever is out for longer already stays so."""
    until = ctx.now + ctx.roll(ATTACKS.knockout_turns_die)[0] * TURN
    out_longer = any(it.name == UNCONSCIOUS and (it.until or inf) > until for it in target.conditions)
    return target if out_longer else target.suffering(Condition(name=UNCONSCIOUS, until=until))


def _card(ctx: Context, blows: Sequence[Blow]) -> Card:
    hits = [it for it in blows if it.damage is not None]
    hurt = {it.target.character.id: it.target for it in hits}
    if len(blows) == 1:
        headline = _outcome_words(blows[0])
        lines = [*map(state_line, hurt.values()), *_working_lines(blows[0])]
    else:
        headline = f"⚔️ {counted(len(hits), 'hit')} in {len(blows)} attacks"
        lines = [*map(_outcome_words, blows), *(f"{bold(it.name)}: {state_line(it)}" for it in hurt.values())]
        shots = [it.shot for it in blows if not it.shot.attacker.character.hidden]
        lines += alike_together(
            [(it.attacker.character, [_modifier_words(it, with_dice=True)]) for it in shots], ": "
        )
    attackers = [it.shot.attacker for it in blows]
    buttons = [*turn_buttons(ctx.table, attackers), *_halve_buttons(list(hurt.values()), hits)]
    ctx.transaction.results = dict.fromkeys(hurt, False)
    tone = tone_of([it.damage is not None for it in blows])
    return Card(headline, [*lines, *_wall_warning(ctx.table, blows)], buttons, tone)


def _wall_warning(table: Table, blows: Sequence[Blow]) -> list[str]:
    pairs = [(it.shot.attacker.character, it.target.character) for it in blows]
    if not (walled_off := [attacker for attacker, target in pairs if out_of_sight(table, attacker, target)]):
        return []
    warning = "🧱 A wall or a closed door is between them: the referee says if this stands."
    return [secret_text(warning) if all(it.hidden for it in walled_off) else warning]


def _halve_buttons(hurt: Sequence[Mover], hits: Sequence[Blow]) -> list[Button]:
    buttons = []
    for target in hurt[:_MOST_HALVES]:
        taken = [it.damage or 0 for it in hits if it.target.character.id == target.character.id]
        if spared := sum(ceil(it / 2) for it in taken):
            label = "Halve" if len(hurt) == 1 else f"Halve: {target.name}"
            buttons.append(
                Button(label, halve(who=(target.character.id,), spared=spared), "each", quiet=True)
            )
    return buttons


def _outcome_words(blow: Blow) -> str:
    attacker, before, after = blow.shot.attacker, blow.shot.target, blow.target
    name = secret_text(attacker.name, _UNSEEN) if attacker.character.hidden else attacker.name
    if blow.damage is None:
        return f"{mark(False)} {name} misses {after.name} ({blow.roll})"
    fate = {DEAD: "kills", UNCONSCIOUS: "knocks out"}.get(
        after.down if after.down != before.down else "", "hits"
    )
    return f"{mark(True)} {name} {fate} {after.name} ({blow.roll}): {blow.damage} damage"


def _working_lines(blow: Blow) -> list[str]:
    attacker, modifiers = blow.shot.attacker, _modifier_words(blow.shot)
    lines = [hide_if_npc(attacker, " · ".join(blow.workings))] if blow.workings else []
    return [*lines, secret_text(modifiers) if attacker.character.hidden else modifiers]


def _modifier_words(shot: Shot, *, with_dice: bool = False) -> str:
    """The weapon and the range are plain to see. The rest would add up to an NPC's score."""
    needed = to_hit(shot)
    at = f" at {metres(shot.distance)}" if shot.weapon.ranges and shot.distance is not None else ""
    parts = [needed.basis, *(f"{reason} {signed(amount)}" for reason, amount in needed.modifiers)]
    if needed.total != needed.chance:
        parts.append(
            f"01–{ATTACKS.always_hits:02} always hits"
            if needed.total < needed.chance
            else f"{ATTACKS.always_misses_from}+ always misses"
        )
    dice = f" · {shot.weapon.damage}" if with_dice and not shot.weapon.does_punching_score else ""
    name = shot.weapon.name[:1].upper() + shot.weapon.name[1:]
    return name + at + hide_if_npc(shot.attacker, f"{dice} · {', '.join(parts)}")


@action("halve")
def halve(ctx: Context, *, who: Who, spared: Count) -> Card:
    """Give back half of an attack's damage, for a suit or a screen."""
    outcomes = [changed(it, it.hurt(-spared), f"takes half: {spared} damage less") for it in ctx.movers(who)]
    return conclude(ctx, "Halved", outcomes)


def target_suggestions(table: Table, user: int, typed: str) -> list[Suggestion]:
    attacker = table.active(user)
    foes = (
        [it.character.name for it in foes_of(table, attacker)]
        if attacker and not table.is_referee(user)
        else []
    )
    return matching(typed, [*foes, NEAREST, *(it.name for it in table.characters)])
