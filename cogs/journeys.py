"""Travel and chases."""

from discord import app_commands

from bot.chat.cog import Cog, Interaction
from bot.chat.options import Conveyance, Route, Who
from bot.table.actions.journeys.chases import chase_end, chase_show, chase_start
from bot.table.actions.journeys.travel import travel


class Journeys(Cog):
    chase = app_commands.Group(name="chase", description="One side running from another.")

    @app_commands.command()
    @app_commands.describe(
        route="Legs by distance or time, like 12 km clear, 4 km mountains, 2 h bog",
        who="Who goes. Default: the party",
        by="foot, animal or a vehicle",
        speed="Of the animal or vehicle, like 20 km/h",
        high="Fly high enough to ignore terrain",
        march="Go on without camping",
    )
    async def travel(
        self,
        interaction: Interaction,
        route: Route,
        who: Who | None = None,
        by: Conveyance | None = None,
        speed: str | None = None,
        high: bool = False,
        march: bool = False,
        plan: bool = False,
    ) -> None:
        """Make a journey: its time, pace, camps and supplies."""
        await self.run(interaction, travel(route, who, by, speed, high, march, plan))

    @chase.command()
    @app_commands.describe(
        quarry="Who flees: characters, or any name with a speed",
        pursuer="Who follows: characters, or any name with a speed",
        gap="The head start, like 30 or 2 km",
        exit="How far the quarry has to go to escape",
        overland="Go by the hour, at hiking speeds",
    )
    async def start(
        self,
        interaction: Interaction,
        quarry: Who,
        pursuer: Who,
        gap: str,
        exit: str | None = None,
        speed: str | None = None,
        overland: bool = False,
    ) -> None:
        """Begin a chase."""
        await self.run(interaction, chase_start(quarry, pursuer, gap, exit, speed, overland))

    @chase.command()
    async def show(self, interaction: Interaction) -> None:
        """Post the chase's card afresh."""
        await self.run(interaction, chase_show())

    @chase.command()
    async def end(self, interaction: Interaction) -> None:
        """Call the chase off."""
        await self.run(interaction, chase_end())
