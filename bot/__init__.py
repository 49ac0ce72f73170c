"""Tabletap: board games for Telegram and Discord."""
