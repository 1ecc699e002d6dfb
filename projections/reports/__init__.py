"""What an analyst is told about a game: each answer as a model, and as part of a document."""
