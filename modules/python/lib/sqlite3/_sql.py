"""The little that is read of SQL outside SQLite."""

from sqlite3._errors import check_str

from _types import builtin

_SPACE = " \t\n\f\r"
_TOKEN = r"""(?s)[ \t\n\f\r]+|--[^\n]*\n|/\*.*?\*/|('[^']*'|"[^"]*"|`[^`]*`|\[[^]]*]|[\w$\x80-\U0010ffff]+|/\*|--|.)"""


def skip_blanks(sql: str) -> str:
    """Returns sql from its first character that is neither space nor in a comment."""
    at = 0
    while at < len(sql):
        if sql[at] in _SPACE:
            at += 1
        elif sql.startswith(("--", "/*"), at):
            closer = "\n" if sql[at] == "-" else "*/"
            if (end := sql.find(closer, at + 2)) < 0:
                return ""
            at = end + len(closer)
        else:
            break
    return sql[at:]


@builtin
def complete_statement(statement: str) -> bool:
    """Checks if a string contains a complete SQL statement."""
    import re

    check_str(statement, "complete_statement() argument 'statement'")
    if b"\0" in statement.encode():
        raise ValueError("embedded null character")
    complete = in_trigger = False
    head = ""  # The keywords that may lead to CREATE TRIGGER, or "other".
    last = ("", "")
    for match in re.finditer(_TOKEN, statement):
        if not (token := (match[1] or "").lower()):
            continue
        if token in ("'", '"', "`", "[", "/*", "--"):
            return False
        complete = token == ";" and (not in_trigger or last == (";", "end"))
        last = (last[1], token)
        if complete:
            head, in_trigger = "", False
        elif head == "create" and token in ("temp", "temporary", "trigger"):
            in_trigger = in_trigger or token == "trigger"
        elif (head, token) in (("", "explain"), ("", "create"), ("explain", "create")):
            head = token
        elif head != "explain":
            head = "other"
    return complete
