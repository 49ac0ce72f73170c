"""What is stored, and the queries that read and write it."""
