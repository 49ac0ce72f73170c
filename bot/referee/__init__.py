"""Matches: seats, turns, challenges, deadlines, results and the computer's turns."""
