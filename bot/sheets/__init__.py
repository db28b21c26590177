"""Other people's files, read into plain character sheets. Pure: bytes in, sheets and problems out."""
