"""Arguing as matrix games do: proposals, debate, six methods of deciding, and what follows."""
