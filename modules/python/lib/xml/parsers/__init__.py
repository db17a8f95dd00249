"""The XML parser, which is xml.parsers.expat."""
