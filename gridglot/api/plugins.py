"""Setters' own rules, written in Python."""

from gridglot.plugins import load_installed_plugins, load_plugin

__all__ = ["load_installed_plugins", "load_plugin"]
