"""The second lesson's views."""
