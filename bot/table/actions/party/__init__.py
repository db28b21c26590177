"""Who is at the table and how they are: characters, health, races, the scene and the board."""
