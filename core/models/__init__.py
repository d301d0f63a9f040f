"""The mathematics. Nothing here knows of the screen."""
