"""Canonical XML 2.0."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#xD;"})
_VALUE = str.maketrans({"&": "&amp;", "<": "&lt;", '"': "&quot;", "\t": "&#x9;", "\n": "&#xA;", "\r": "&#xD;"})
_XML = "http://www.w3.org/XML/1998/namespace"


def _split(name: str) -> tuple[str, str]:
    uri, _, local = name.removeprefix("{").rpartition("}")
    return uri, local


class C14NWriterTarget:
    """A target for XMLParser that passes the canonical form to write, piece by piece."""

    def __init__(
        self,
        write: Any,
        *,
        with_comments: bool = False,
        strip_text: bool = False,
        rewrite_prefixes: bool = False,
        qname_aware_tags: Any = None,
        qname_aware_attrs: Any = None,
        exclude_attrs: Any = None,
        exclude_tags: Any = None,
    ) -> None:
        self._write, self._comments, self._strip, self._rewrite = write, with_comments, strip_text, rewrite_prefixes
        self._naming_tags, self._naming_attrs = set(qname_aware_tags or ()), set(qname_aware_attrs or ())
        self._dropped_tags, self._dropped_attrs = set(exclude_tags or ()), set(exclude_attrs or ())
        # The state within the open element: the prefixes of the input, those that have been
        # written, whether white space is kept, and the name for the end tag.
        self._known: dict[str, str] = {"": "", "xml": _XML}
        self._written, self._preserve, self._name = self._known, False, ""
        self._outer: list[tuple] = []
        self._announced: dict[str, str] = {}
        self._numbered: dict[str, str] = {_XML: "xml"}
        self._text: list[str] = []
        self._unwritten: Any = None  # A start tag, which waits for its text since that may use a prefix.
        self._dropping, self._after_root = 0, False

    def _prefix(self, uri: str, attribute: bool) -> str:
        if self._rewrite:
            return self._numbered.setdefault(uri, f"n{len(self._numbered) - 1}")
        for scope in self._written, self._known:
            for prefix in reversed(scope):
                if scope[prefix] == self._known.get(prefix) == uri and (prefix or not attribute):
                    return prefix
        if uri:
            raise ValueError(f'Namespace "{uri}" is not declared in scope')
        return ""

    def _named_by(self, text: str) -> tuple[str, str] | None:
        if not (found := re.fullmatch(r"(\w+):(\w+)", text)):
            return None
        if found[1] not in self._known:
            raise ValueError(f'Prefix {found[1]} of QName "{text}" is not declared in scope')
        return self._known[found[1]], found[2]

    def _write_start(self, tag: str, attrs: dict, text: str) -> str:
        """Write a start tag that declares just what it uses, and return its text with the right prefix."""
        in_text = self._named_by(text) if tag in self._naming_tags else None
        in_values = {key: name for key in self._naming_attrs & attrs.keys() if (name := self._named_by(attrs[key]))}
        keys = sorted(attrs, key=_split)
        used = {(_split(tag), False), *((name, False) for name in [in_text, *in_values.values()] if name)}
        used |= {(_split(key), True) for key in keys if key[0] == "{" or self._rewrite}
        spelled, fresh = {}, {}
        for (uri, local), attribute in sorted(used):
            prefix = self._prefix(uri, attribute)
            spelled[(uri, local), attribute] = f"{prefix}:{local}" if prefix else local
            if self._written.get(prefix) != uri:
                fresh[prefix] = uri
        pairs = sorted((f"xmlns:{prefix}".rstrip(":"), uri) for prefix, uri in fresh.items())
        for key in keys:
            value = spelled[in_values[key], False] if key in in_values else attrs[key]
            pairs.append((spelled[_split(key), True] if key[0] == "{" else key, value))
        self._name, self._written = spelled[_split(tag), False], self._written | fresh if fresh else self._written
        self._write(f"<{self._name}" + "".join(f' {key}="{value.translate(_VALUE)}"' for key, value in pairs) + ">")
        return spelled[in_text, False] if in_text else text

    def _flush(self) -> None:
        text, start = "".join(self._text), self._unwritten
        self._text, self._unwritten = [], None
        if self._strip and not self._preserve:
            text = text.strip()
        if start:
            text = self._write_start(start[0], start[1], text)
        if text and self._outer:
            self._write(text.translate(_TEXT))

    def start_ns(self, prefix: str, uri: str) -> None:
        self._announced[prefix] = uri

    def start(self, tag: str, attrs: dict) -> None:
        announced, self._announced = self._announced, {}
        if self._dropping or tag in self._dropped_tags:
            self._dropping += 1
            return
        self._flush()
        self._outer.append((self._known, self._written, self._preserve, self._name))
        if announced:
            self._known = self._known | dict(reversed(announced.items()))
        attrs = {key: value for key, value in attrs.items() if key not in self._dropped_attrs}
        if space := attrs.get(f"{{{_XML}}}space"):
            self._preserve = space == "preserve"
        self._unwritten = tag, attrs

    def data(self, data: str) -> None:
        if not self._dropping:
            self._text.append(data)

    def end(self, tag: str) -> None:
        if self._dropping:
            self._dropping -= 1
            return
        self._flush()
        self._write(f"</{self._name}>")
        self._known, self._written, self._preserve, self._name = self._outer.pop()
        self._after_root = not self._outer

    def _aside(self, markup: str) -> None:
        if not self._dropping:
            self._flush()
            self._write(markup if self._outer else "\n" + markup if self._after_root else markup + "\n")

    def comment(self, text: str) -> None:
        if self._comments:
            self._aside(f"<!--{text.translate(_TEXT)}-->")

    def pi(self, target: str, data: str) -> None:
        self._aside(f"<?{target} {data.translate(_TEXT)}?>" if data else f"<?{target}?>")
