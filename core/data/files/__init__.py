"""Reading names and labelled sentences from files as people really have them."""
