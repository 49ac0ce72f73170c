"""Adapters turn a platform's events into commands and presses, and implement `delivery.platform.Platform`."""
