"""Free shapes as Penpa+'s own elements."""
