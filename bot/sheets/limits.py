"""The limits on imported files."""

from typing import Annotated

FILE_MB: Annotated[int, "MB in an imported file"] = 2
ROSTER_ROWS: Annotated[int, "rows with anything in them in a CSV roster"] = 2_000
ROSTER_COLUMNS: Annotated[int, "columns in a CSV roster, up to the last with anything in it"] = 256
HEADER_SEARCH: Annotated[int, "rows with anything in them above the header of a CSV roster"] = 50
SHEET_ROWS: Annotated[int, "items or attributes in one Foundry or Roll20 sheet"] = 10_000
