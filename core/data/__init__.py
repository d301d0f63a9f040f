"""Name lists, labelled sentences, users' files, and the arrays that models read."""
