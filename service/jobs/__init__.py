"""Work that is too long for a request's own process."""
