"""Regular expressions for tokens, which tools take from tokenize. The lexer does not use them."""

import re

__all__ = ["Comment", "Floatnumber", "Imagnumber", "Intnumber", "Name", "Number", "Whitespace", "blank_re", "cookie_re"]

_DIGITS = "[0-9](?:_?[0-9])*"
_POWER = f"[eE][-+]?{_DIGITS}"

Whitespace = r"[ \f\t]*"
Comment = r"#[^\r\n]*"
Name = r"\w+"
Intnumber = "(0[xX](?:_?[0-9a-fA-F])+|0[bB](?:_?[01])+|0[oO](?:_?[0-7])+|0(?:_?0)*|[1-9](?:_?[0-9])*)"
Floatnumber = rf"((?:{_DIGITS}\.(?:{_DIGITS})?|\.{_DIGITS})(?:{_POWER})?|{_DIGITS}{_POWER})"
Imagnumber = f"((?:{_DIGITS}|{Floatnumber})[jJ])"
Number = f"({Imagnumber}|{Floatnumber}|{Intnumber})"

cookie_re = re.compile(r"^[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)", re.ASCII)  # from PEP 263
blank_re = re.compile(rb"^[ \t\f]*(?:[#\r\n]|$)")
