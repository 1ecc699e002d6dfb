"""A study: many plays of one scenario, planned so that they can be compared."""
