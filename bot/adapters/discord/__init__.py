"""Discord, by gateway and slash commands."""
