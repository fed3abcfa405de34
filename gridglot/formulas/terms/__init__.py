"""What a formula becomes on a grid: terms over the cells' entries, which both back ends read."""
