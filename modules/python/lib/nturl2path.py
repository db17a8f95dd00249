"""Windows paths as the paths of file URLs, and back."""

from urllib.parse import quote, unquote


def url2pathname(url: str) -> str:
    if url.startswith(("///", "//localhost/")):
        url = url[url.index("/", 2) :]
    if url.startswith("///"):  # A share, after one slash too many.
        url = url[1:]
    url = url.replace(":", "|")
    before, bar, path = url.replace("/", "\\").partition("|")
    if not bar:
        return unquote(before)
    if "|" in path or not (before[-1:].isascii() and before[-1:].isalpha()):
        raise OSError("Bad URL: " + url)
    return f"{before[-1].upper()}:{unquote(path)}"


def pathname2url(p: str) -> str:
    path = p.replace("\\", "/")
    if path.startswith("//?/"):
        path = path[4:]
        if path[:4].upper() == "UNC/":
            path = "/" + path[3:]
        elif path[1:2] != ":":
            raise OSError("Bad path: " + path)
    drive, colon, rest = path.partition(":")
    if not colon:
        return quote(path)
    if len(drive) > 1 or ":" in rest:
        raise OSError("Bad path: " + path)
    return f"///{quote(drive.upper())}:{quote(rest)}"
