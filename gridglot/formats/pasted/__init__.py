"""Links inside text as people paste it."""
