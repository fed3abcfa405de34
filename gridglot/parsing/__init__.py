"""A tokenizer and a matcher for small grammars that are written as data. Neither knows any puzzle."""

from gridglot.parsing.lexicon import END, UNKNOWN, Lexicon, Tokens
from gridglot.parsing.matching import Grammar, Matcher, Roles

__all__ = ["END", "UNKNOWN", "Grammar", "Lexicon", "Matcher", "Roles", "Tokens"]
