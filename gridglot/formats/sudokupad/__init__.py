"""SudokuPad and Cracking the Cryptic links, to and from the app's own document."""

from gridglot.formats.sudokupad.document import Part, SudokuPadDocument, metadata_of
from gridglot.formats.sudokupad.link import Decoded, decode, encode, short_id

__all__ = ["Decoded", "Part", "SudokuPadDocument", "decode", "encode", "metadata_of", "short_id"]
