"""Between Discord and the database: who is asking, what they may see, and the only write path."""
