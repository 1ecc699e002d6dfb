"""The audit record: leaves, tree, checkpoints, dice, and the verifier."""
