"""The cage label that SudokuPad takes for a light in the fog."""

LIGHT_LABEL = "foglight"


def escaped_label(label: str) -> str:
    """A word joiner keeps the label from being taken for the keyword that switches fog on."""
    return "\u2060" + label if label.lower().startswith(LIGHT_LABEL) else label
