"""Files that also say where they came from."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = ["addbase", "addclosehook", "addinfo", "addinfourl"]


class addbase:
    def __init__(self, fp: Any) -> None:
        self.fp = self.file = fp
        self.name = "<urllib response>"

    def __getattr__(self, name: str) -> Any:
        if "file" not in vars(self):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(self.file, name)

    def __iter__(self) -> Iterator:
        return iter(self.file)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self)} whose fp = {self.file!r}>"

    def __enter__(self) -> Any:
        if self.fp.closed:
            raise ValueError("I/O operation on closed file")
        return self

    def __exit__(self, *exc_info: Any) -> None:
        self.close()

    def close(self) -> None:
        self.file.close()


class addclosehook(addbase):
    def __init__(self, fp: Any, closehook: Any, *hookargs: Any) -> None:
        super().__init__(fp)
        self.closehook, self.hookargs = closehook, hookargs

    def close(self) -> None:
        hook, self.closehook = self.closehook, None
        try:
            if hook:
                hook(*self.hookargs)
        finally:
            super().close()


class addinfo(addbase):
    def __init__(self, fp: Any, headers: Any) -> None:
        super().__init__(fp)
        self.headers = headers

    def info(self) -> Any:
        return self.headers


class addinfourl(addinfo):
    status = property(lambda self: self.code)

    def __init__(self, fp: Any, headers: Any, url: str, code: int | None = None) -> None:
        super().__init__(fp, headers)
        self.url, self.code = url, code

    def getcode(self) -> int | None:
        return self.code

    def geturl(self) -> str:
        return self.url
