"""Penpa+'s own elements as shapes."""
