"""Discord: the client, shared options, the renderer and the button. No SQL, and no game arithmetic."""
