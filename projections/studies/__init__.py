"""What the plays of a study come to, side by side."""
