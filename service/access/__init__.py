"""Who is calling, and the keys and tokens that prove it."""
