"""Tournaments as values: their terms, who plays whom, and the standings. Nothing here touches the database."""
