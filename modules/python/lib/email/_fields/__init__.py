"""The grammar of header fields: their tokens, the trees built of those, and how a tree folds into lines."""
