"""Claims and marks to rules, and the doubt about what is left."""
