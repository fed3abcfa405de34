"""Shapes and prose to rules, for every format alike. `pipeline` lists the stages."""

from gridglot.recognition.pipeline import recognise

__all__ = ["recognise"]
