"""Keeps every board up to date, within its chat's budget."""
