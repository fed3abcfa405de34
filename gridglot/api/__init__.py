"""The everyday functions, which the command and the server are thin shells over."""
