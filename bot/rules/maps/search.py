"""The quickest way across a map: Dijkstra's search, on whole ticks of time so that it is exact and quick."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from heapq import heappop, heappush
from math import inf, lcm
from typing import cast

from bot.rules.frontiers.book import BOOK
from bot.rules.frontiers.schema import First
from bot.rules.maps.grid import Grid
from bot.rules.maps.model import DOORS, SOLID, WALL

Costs = Mapping[str, Fraction | None]
"""The time that it takes to enter each ground, or None where that cannot be done."""

_STRAIGHT, _DIAGONAL = 100_000, 141_421
_NEVER = inf


@dataclass(frozen=True, slots=True)
class Outset:
    """When a way begins, in turns. Part of some cells is `paid` for, and some doors have a shorter wait."""

    time: Fraction = Fraction(0)
    paid: Mapping[int, Fraction] = field(default_factory=dict)
    waits: Mapping[int, int] = field(default_factory=dict)

    def wait_at(self, cell: int, door: First) -> Fraction:
        """The turns that a closed door takes, after the one that ends beside it."""
        delay = BOOK.moving.first[door]
        return self.waits.get(cell, delay.turns) + 1 - delay.share


class Search:
    """One traveller's search of one map. It works on a copy with a border, which saves checking for edges."""

    def __init__(self, grid: Grid, cells: Sequence[str], costs: Costs, start: Outset = Outset()) -> None:
        self._grid, self._stride = grid, grid.width + 2
        paid = {
            cell: cost * (1 - share) for cell, share in start.paid.items() if (cost := costs[cells[cell]])
        }
        exact = [start.time, *paid.values(), *filter(None, costs.values())]
        self._turn = turn = lcm(2, *(it.denominator for it in exact))
        ticks = {ground: None if cost is None else int(cost * turn) for ground, cost in costs.items()}
        self._grounds = [WALL] * (self._stride + 1)
        for row in range(grid.height):
            self._grounds += [*cells[row * grid.width : (row + 1) * grid.width], WALL, WALL]
        self._grounds += [WALL] * self._stride
        self._ticks = list(map(ticks.get, self._grounds))
        for cell, cost in paid.items():
            self._ticks[self._inner(cell)] = int(cost * turn)
        self._door_ticks = {door: int(Outset().wait_at(0, door) * turn) for door in DOORS}
        self._shorter = {
            self._inner(it): int(start.wait_at(it, cast(First, cells[it])) * turn)
            for it in start.waits
            if cells[it] in DOORS
        }
        self._begins = int(start.time * turn)

    def _inner(self, cell: int) -> int:
        column, row = self._grid.point(cell)
        return (row + 1) * self._stride + column + 1

    def _outer(self, index: int) -> int:
        row, column = divmod(index, self._stride)
        return (row - 1) * self._grid.width + column - 1

    def way(self, origin: int, goals: Collection[int]) -> list[int] | None:
        """The cells entered on the way to the nearest goal. Of equal ways, it is the straightest."""
        wanted, came_from = set(map(self._inner, goals)), dict[int, int]()
        aim = min(goals, key=partial(self._grid.distance, origin), default=origin)
        for index in self._outward(origin, aim, _NEVER, came_from):
            if index in wanted:
                way = [index]
                while way[-1] in came_from:
                    way.append(came_from[way[-1]])
                return [self._outer(it) for it in reversed(way[:-1])]
        return None

    def reach(self, origin: int, turns: float = _NEVER) -> Iterator[int]:
        """The cells that can be reached by that time, the nearest first."""
        return map(self._outer, self._outward(origin, origin, turns * self._turn, {}))

    def _outward(self, origin: int, aim: int, latest: float, came_from: dict[int, int]) -> Iterator[int]:
        grounds, ticks, turn, stride = self._grounds, self._ticks, self._turn, self._stride
        door_ticks = cast("dict[str, int]", self._door_ticks)
        moves = [self._moves(parity) for parity in (1, 0)]
        (x0, y0), (x1, y1) = self._grid.point(origin), self._grid.point(aim)
        across, down = x1 - x0, y1 - y0
        first = self._inner(origin)
        best = {first: (self._begins, 0)}
        done = bytearray(len(grounds))
        queue = [(self._begins, 0, first)]
        while queue:
            time, length, index = heappop(queue)
            if done[index]:
                continue
            done[index] = True
            yield index
            row, column = divmod(index, stride)
            length += abs((column - 1 - x0) * down - (row - 1 - y0) * across) // 4  # straying from the line
            for offset, step, one_side, other_side in moves[column % 2]:
                near = index + offset
                if done[near] or (cost := ticks[near]) is None:
                    continue
                if one_side and (grounds[index + one_side] in SOLID or grounds[index + other_side] in SOLID):
                    continue
                if wait := door_ticks.get(grounds[near]):
                    cost += -time % turn + self._shorter.get(near, wait)
                found = time + cost, length + step
                if found[0] <= latest and (near not in best or found < best[near]):
                    best[near], came_from[near] = found, index
                    heappush(queue, (*found, near))

    def _moves(self, column: int) -> list[tuple[int, int, int, int]]:
        """Each step's offset and length, and for a diagonal the two squares whose corners it would cut."""
        return [
            (down * self._stride + across, _DIAGONAL, across, down * self._stride)
            if across and down and self._grid.kind == "squares"
            else (down * self._stride + across, _STRAIGHT, 0, 0)
            for across, down in self._grid.steps(column).values()
        ]


def obstacles(
    grid: Grid, cells: Sequence[str], costs: Costs, origin: int, goals: Collection[int]
) -> list[int]:
    """The cells in the way, on the way that has fewest. It would rather cross anything than a wall."""
    forced = {
        ground: Fraction(1 if cost else 10**6 if ground == WALL else 10**4) for ground, cost in costs.items()
    }
    open_cells = [f"{ground}!" for ground in cells]  # so that no corner is solid and no door waits
    search = Search(grid, open_cells, {f"{ground}!": cost for ground, cost in forced.items()})
    return [cell for cell in search.way(origin, goals) or () if costs[cells[cell]] is None]
