"""The part of the grammar of headers that packages call."""

from types import SimpleNamespace

from .errors import HeaderParseError


def get_mailbox(value: str) -> tuple[SimpleNamespace, str]:
    """Return the parts of the mailbox that a text starts with, and the rest of the text."""
    from ._fields.addresses import _mailbox
    from ._fields.tokens import Mismatch, Tokens

    tokens = Tokens(value)
    try:
        _, (name, user, domain) = _mailbox(tokens)
    except Mismatch:
        raise HeaderParseError(f"expected mailbox but found '{value}'") from None
    rest = "".join([token.text for token in tokens.tokens[tokens.at :]])
    return SimpleNamespace(display_name=name or None, local_part=user, domain=domain or None), rest
