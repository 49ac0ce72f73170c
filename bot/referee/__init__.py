"""Loads matches, applies actions to them and saves them. It announces each change, and does not know who listens."""
