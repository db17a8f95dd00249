"""URLs. Only urllib.parse is here: the sandbox has no network."""
