"""The class that packages name when they derive from the builders of expatbuilder."""


class Options:
    """What a builder does. It refuses an instance in which anything is changed."""

    namespaces = namespace_declarations = True
