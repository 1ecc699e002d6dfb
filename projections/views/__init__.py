"""What a seat is shown of a game: its state, its story and its arguments."""
