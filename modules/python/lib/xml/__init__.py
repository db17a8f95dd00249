"""XML: ElementTree, the DOM, SAX and the parser under them."""

__all__ = ["dom", "parsers", "sax", "etree"]
