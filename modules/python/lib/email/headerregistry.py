"""Header values as strings that know their grammar, and the registry that picks a class by name."""

from __future__ import annotations

from types import MappingProxyType

from . import errors
from ._text import sanitize

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def __getattr__(name: str) -> Any:
    if name != "parser":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import _header_value_parser

    return _header_value_parser


def _parser(module: str, name: str) -> Any:
    """Return a function of the grammar, which is imported when first called."""

    def value_parser(value: str) -> Any:
        return getattr(__import__(f"_fields.{module}", globals(), None, [name], 1), name)(value)

    return staticmethod(value_parser)


def _field(name: str) -> Any:
    return property(lambda self: getattr(self, "_" + name))


def _quoted_if(text: str, specials: str) -> str:
    from ._fields.tree import quoted

    return text if set(specials).isdisjoint(text) else quoted(text)


_SPECIALS = '()<>@,:;\\"[]'
_unstructured = _parser("tokens", "unstructured")


class Address:
    def __init__(self, display_name: str = "", username: str = "", domain: str = "", addr_spec: Any = None) -> None:
        if any("\r" in part or "\n" in part for part in (display_name, username, domain, addr_spec) if part):
            raise ValueError("invalid arguments; address parts cannot contain CR or LF")
        if addr_spec is not None:
            if username or domain:
                raise TypeError("addrspec specified when username and/or domain also specified")
            from ._fields.addresses import lone_address

            username, domain = lone_address(addr_spec)
        self._display_name, self._username, self._domain = display_name, username, domain

    display_name, username, domain = _field("display_name"), _field("username"), _field("domain")

    @property
    def addr_spec(self) -> str:
        user = _quoted_if(self.username, _SPECIALS + " \t")
        return f"{user}@{self.domain}" if self.domain else user or "<>"

    def __repr__(self) -> str:
        fields = f"display_name={self.display_name!r}, username={self.username!r}, domain={self.domain!r}"
        return f"{type(self).__name__}({fields})"

    def __str__(self) -> str:
        name, address = _quoted_if(self.display_name, _SPECIALS + "."), self.addr_spec
        return f"{name} <{'' if address == '<>' else address}>" if name else address

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Address):
            return NotImplemented
        return (self.display_name, self.username, self.domain) == (other.display_name, other.username, other.domain)


class Group:
    def __init__(self, display_name: str | None = None, addresses: Any = None) -> None:
        self._display_name, self._addresses = display_name, tuple(addresses or ())

    display_name, addresses = _field("display_name"), _field("addresses")

    def __repr__(self) -> str:
        return f"{type(self).__name__}(display_name={self.display_name!r}, addresses={self.addresses!r}"

    def __str__(self) -> str:
        name = self.display_name
        if name is None and len(self.addresses) == 1:
            return str(self.addresses[0])
        return f"{name and _quoted_if(name, _SPECIALS + '.')}:{','.join(f' {member}' for member in self.addresses)};"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Group):
            return NotImplemented
        return (self.display_name, self.addresses) == (other.display_name, other.addresses)


class BaseHeader(str):
    """The base of every header class. The class mixed into it supplies parse(), and may extend init()."""

    def __new__(cls, name: str, value: Any) -> BaseHeader:
        facts: dict[str, Any] = {"defects": []}
        cls.parse(value, facts)
        header = super().__new__(cls, sanitize(facts.pop("decoded")))
        header.init(name, **facts)
        return header

    def init(self, name: str, *, parse_tree: Any, defects: list) -> None:
        self._name, self._parse_tree, self._defects = name, parse_tree, defects

    name = _field("name")

    @property
    def defects(self) -> tuple:
        return tuple(self._defects)

    def __reduce__(self) -> tuple:
        return _restore, (type(self).__name__, type(self).__bases__, str(self)), vars(self)

    def fold(self, *, policy: Any) -> str:
        from ._fields.folding import fold
        from ._fields.tree import Node

        tree = self._parse_tree
        label = [Node("identifier", self.name + ":")]
        if not tree.parts:
            return fold(label, policy)
        return fold([*label, Node("space", " "), tree], policy)


def _restore(name: str, bases: tuple, text: str) -> str:
    return str.__new__(type(name, bases, {}), text)


class _Kind:
    """A kind of header. What parse() finds under the names in _facts becomes attributes."""

    max_count: int | None = None
    value_parser = _unstructured
    _facts: tuple[str, ...] = ()

    @classmethod
    def parse(cls, value: Any, kwds: dict) -> None:
        tree = kwds["parse_tree"] = cls.value_parser(value)
        kwds["decoded"] = tree.text
        kwds["defects"] += tree.all_defects

    def init(self, *args: Any, **kw: Any) -> None:
        for name in self._facts:
            setattr(self, "_" + name, kw.pop(name))
        super().init(*args, **kw)


class UnstructuredHeader(_Kind):
    @classmethod
    def parse(cls, value: Any, kwds: dict) -> None:
        tree = kwds["parse_tree"] = cls.value_parser(value or "")
        kwds["decoded"] = tree.text


class UniqueUnstructuredHeader(UnstructuredHeader):
    max_count = 1


class DateHeader(_Kind):
    _facts = ("datetime",)
    datetime = _field("datetime")

    @classmethod
    def parse(cls, value: Any, kwds: dict) -> None:
        from . import utils

        moment, text = value or None, value or ""
        if not value:
            kwds["defects"].append(errors.HeaderMissingRequiredValue())
        elif isinstance(value, str):
            try:
                moment = utils.parsedate_to_datetime(value)
            except (ValueError, OverflowError):
                moment = None
                kwds["defects"].append(errors.InvalidDateDefect("Invalid date value or format"))
        if moment is not None:
            text = utils.format_datetime(moment)
        kwds.update(datetime=moment, decoded=text, parse_tree=cls.value_parser(text))


class UniqueDateHeader(DateHeader):
    max_count = 1


class AddressHeader(_Kind):
    value_parser = _parser("addresses", "address_list")
    _facts = ("groups",)

    @classmethod
    def parse(cls, value: Any, kwds: dict) -> None:
        if isinstance(value, str):
            super().parse(value, kwds)
            groups = [Group(name, [Address(*box) for box in boxes]) for name, boxes in kwds["parse_tree"].value]
        else:
            items = value if hasattr(value, "__iter__") else [value]
            groups = [item if hasattr(item, "addresses") else Group(None, [item]) for item in items]
        kwds.update(groups=groups, decoded=", ".join(map(str, groups)))
        if "parse_tree" not in kwds:
            kwds["parse_tree"] = cls.value_parser(kwds["decoded"])

    def init(self, *args: Any, **kw: Any) -> None:
        super().init(*args, **kw)
        self._groups: tuple = tuple(self._groups)
        self._addresses = tuple(address for group in self._groups for address in group.addresses)

    groups, addresses = _field("groups"), _field("addresses")


class UniqueAddressHeader(AddressHeader):
    max_count = 1


class SingleAddressHeader(AddressHeader):
    @property
    def address(self) -> Address:
        if len(self.addresses) != 1:
            raise ValueError(f"value of single address header {self.name} is not a single address")
        return self.addresses[0]


class UniqueSingleAddressHeader(SingleAddressHeader):
    max_count = 1


class MIMEVersionHeader(_Kind):
    max_count = 1
    value_parser = _parser("mime", "version")
    major = property(lambda self: self._parse_tree.value[0])
    minor = property(lambda self: self._parse_tree.value[1])
    version = property(lambda self: None if self.minor is None else f"{self.major}.{self.minor}")


class ParameterizedMIMEHeader(_Kind):
    max_count = 1

    @property
    def params(self) -> MappingProxyType:
        return MappingProxyType({sanitize(k).lower(): sanitize(v) for k, v in self._parse_tree.value[-1].items()})


class ContentTypeHeader(ParameterizedMIMEHeader):
    value_parser = _parser("mime", "content_type")
    maintype = property(lambda self: sanitize(self._parse_tree.value[0]))
    subtype = property(lambda self: sanitize(self._parse_tree.value[1]))
    content_type = property(lambda self: f"{self.maintype}/{self.subtype}")


class ContentDispositionHeader(ParameterizedMIMEHeader):
    value_parser = _parser("mime", "content_disposition")
    content_disposition = property(lambda self: (kind := self._parse_tree.value[0]) and sanitize(kind))


class ContentTransferEncodingHeader(_Kind):
    max_count = 1
    value_parser = _parser("mime", "transfer_encoding")
    cte = property(lambda self: sanitize(self._parse_tree.value))


class MessageIDHeader(_Kind):
    max_count = 1
    value_parser = _parser("addresses", "message_id")


class ReferencesHeader(_Kind):
    max_count = 1
    value_parser = _parser("addresses", "message_ids")


_CLASSES = {
    UniqueUnstructuredHeader: "subject",
    UniqueDateHeader: "date orig-date",
    DateHeader: "resent-date",
    UniqueSingleAddressHeader: "sender",
    SingleAddressHeader: "resent-sender",
    UniqueAddressHeader: "to cc bcc from reply-to",
    AddressHeader: "resent-to resent-cc resent-bcc resent-from",
    MIMEVersionHeader: "mime-version",
    ContentTypeHeader: "content-type",
    ContentDispositionHeader: "content-disposition",
    ContentTransferEncodingHeader: "content-transfer-encoding",
    MessageIDHeader: "message-id",
    ReferencesHeader: "in-reply-to references",
}


class HeaderRegistry:
    def __init__(
        self, base_class: type = BaseHeader, default_class: type = UnstructuredHeader, use_default_map: bool = True
    ) -> None:
        self.base_class, self.default_class, self.registry, self._mixed = base_class, default_class, {}, {}
        if use_default_map:
            self.registry.update((name, kind) for kind, names in _CLASSES.items() for name in names.split())

    def __getstate__(self) -> dict:
        return {**vars(self), "_mixed": {}}

    def map_to_type(self, name: str, cls: type) -> None:
        self.registry[name.lower()] = cls

    def __getitem__(self, name: str) -> Any:
        bases = self.registry.get(name.lower(), self.default_class), self.base_class
        if bases not in self._mixed:
            self._mixed[bases] = type("_" + bases[0].__name__, bases, {})
        return self._mixed[bases]

    def __call__(self, name: str, value: Any) -> Any:
        return self[name](name, value)
