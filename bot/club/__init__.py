"""What results count for: statistics, ratings, records and the daily puzzle. It listens to the referee."""
