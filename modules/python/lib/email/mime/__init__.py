"""Messages that start with the headers of their kind of content."""
