"""A match as a value, and the one function that changes it. Nothing here touches a database, a clock or a chat."""
