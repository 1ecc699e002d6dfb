"""The pages of studies: planning one, running its plays, coding them, and what was found."""
