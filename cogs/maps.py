"""/map"""

from functools import partial
from typing import TypeAlias

import discord
from discord import app_commands

from bot import limits
from bot.chat.cog import Cog, Interaction
from bot.chat.options import NameOption, TableAutocomplete, WhoOption
from bot.features.maps.commands import map_export, map_new, map_remove, read_map_upload, with_backdrop
from bot.features.maps.paint import map_paint, terrain_suggestions
from bot.features.maps.place import map_place
from bot.features.maps.places import place_suggestions
from bot.features.maps.show import map_show
from bot.rules.maps.grid import GridKind

GroundOption: TypeAlias = app_commands.Transform[str, TableAutocomplete(terrain_suggestions)]
SpotOption: TypeAlias = app_commands.Transform[str, TableAutocomplete(place_suggestions)]
_WHICH = "Which map, if the table has both"


class Maps(Cog):
    map = app_commands.Group(name="map", description="Where everybody is, on squares or on hexes.")

    @map.command()
    @app_commands.describe(
        size=f"Across × down, like 20x15, up to {limits.MAP_SIDE} each way. Default: 16x12",
        grid="Squares for a fight, or hexes for a journey",
        scale="Like 2 m or 8 km. Default: the scene's square, or an 8 km hex",
        terrain="Any terrain, or random",
        image="Your own picture, which is stretched over the grid",
        fog="Players see only the hexes that they have been in or beside",
    )
    async def new(
        self,
        interaction: Interaction,
        size: str | None = None,
        grid: GridKind = "squares",
        scale: str | None = None,
        terrain: GroundOption | None = None,
        image: discord.Attachment | None = None,
        fog: bool = False,
    ) -> None:
        """Make a map."""
        plain = map_new(size=size, grid=grid, scale=scale, terrain=terrain, fog=fog)
        await self.run(
            interaction,
            self.bot.handler.upload(interaction, image, partial(with_backdrop, plain)) if image else plain,
        )

    @map.command()
    @app_commands.describe(
        area="C4, a rectangle B2:F6 or a line B2-B9, with commas between several",
        terrain="A terrain, wall, room, door, pressure door, hatch or pit",
        label="A name for the place, or none",
    )
    async def paint(
        self,
        interaction: Interaction,
        area: str,
        terrain: GroundOption | None = None,
        label: NameOption | None = None,
    ) -> None:
        """Paint terrain, walls and doors, or name a place."""
        await self.run(interaction, map_paint(area=area, terrain=terrain, label=label))

    @map.command()
    @app_commands.describe(at="A square like C4, a hex like 0304, a label, or off", grid=_WHICH)
    async def place(
        self,
        interaction: Interaction,
        at: SpotOption,
        who: WhoOption | None = None,
        grid: GridKind | None = None,
    ) -> None:
        """Put characters on the map, or take them off."""
        await self.run(interaction, map_place(at=at, who=who, grid=grid))

    @map.command()
    @app_commands.describe(
        who="Shade where this character can walk and run, and give the ranges",
        view="An area like A1:T20, a place to centre on, or all",
        grid=_WHICH,
    )
    async def show(
        self,
        interaction: Interaction,
        who: WhoOption | None = None,
        view: str | None = None,
        grid: GridKind | None = None,
    ) -> None:
        """Show the map, and who is where."""
        await self.run(interaction, map_show(who=who, view=view, grid=grid))

    @map.command()
    @app_commands.describe(grid=_WHICH)
    async def export(self, interaction: Interaction, grid: GridKind | None = None) -> None:
        """Get the map as a text file that any table can import."""
        await self.run(interaction, map_export(grid=grid))

    @map.command(name="import")
    @app_commands.describe(
        file="A file from /map export, rows of symbols that you typed, or Text Mapper's lines",
        fog="Hide the hexes until the party sees them (default: as the file or the last map has it)",
    )
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, fog: bool | None = None
    ) -> None:
        """Bring in a map from a text file."""
        await self.run(interaction, self.bot.handler.upload(interaction, file, partial(read_map_upload, fog)))

    @map.command()
    @app_commands.describe(grid=_WHICH)
    async def remove(self, interaction: Interaction, grid: GridKind | None = None) -> None:
        """Put the map away."""
        await self.run(interaction, map_remove(grid=grid))
