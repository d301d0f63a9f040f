"""The first lesson's views."""
