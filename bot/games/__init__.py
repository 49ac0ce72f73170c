"""The games: pure rules, how a position looks, and the computer. Start with `contract`."""
