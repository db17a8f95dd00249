"""Objects that accept any use, and record it."""

from __future__ import annotations

import inspect
import sys
from functools import partial

from ..util import safe_repr
from ._calls import DEFAULT, _Call, _CallList, call, call_parts, call_text, dotted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import AsyncIterator, Iterable, Iterator
    from typing import Any

__name__ = "unittest.mock"


def _dunders(names: str) -> set[str]:
    return {f"__{name}__" for name in names.split()}


_ARITHMETIC = "add sub mul matmul truediv floordiv mod lshift rshift and xor or pow".split()
_AWAITED = _dunders("aenter aexit anext")
_PRESET = (
    _AWAITED
    | {f"__{side}{name}__" for name in _ARITHMETIC for side in ("", "r", "i")}
    | _dunders("""lt gt le ge eq ne
    getitem setitem delitem len contains str sizeof enter exit divmod rdivmod neg pos abs invert complex int float
    index round trunc floor ceil bool next fspath iter hash aiter""")
)
_SETTABLE = _PRESET | _dunders("""get set delete reversed missing reduce reduce_ex getinitargs getnewargs getstate
    setstate getformat repr dir subclasses format getnewargs_ex""")
_FORBIDDEN = _dunders("getattr setattr init new prepare instancecheck subclasscheck del")
_RESULTS: dict[str, Any] = dict.fromkeys(_dunders("lt gt le ge"), NotImplemented) | dict.fromkeys(
    _dunders("contains exit aexit"), False
)
_RESULTS |= {"__int__": 1, "__index__": 1, "__len__": 0, "__complex__": 1j, "__float__": 1.0, "__bool__": True}
_RECORDS = {
    "called",
    "call_count",
    "call_args",
    "call_args_list",
    "mock_calls",
    "method_calls",
    "await_count",
    "await_args",
    "await_args_list",
}
_DELETED: Any = object()


class InvalidSpecError(Exception):
    """A mock was given as a spec."""


def is_mock(value: Any) -> bool:
    return issubclass(type(value), NonCallableMock)


def _is_exception(value: Any) -> bool:
    return isinstance(value, BaseException) or (isinstance(value, type) and issubclass(value, BaseException))


def is_async(value: Any) -> bool:
    return (
        issubclass(type(value), AsyncMock)
        if is_mock(value)
        else inspect.iscoroutinefunction(getattr(value, "__func__", value))
    )


def signature_of(spec: Any, as_instance: bool = False) -> Any:
    """Return the signature that calls must fit, or None if any will do, as for what is not written in Python."""
    function = spec
    if isinstance(spec, type):
        function = inspect.getattr_static(spec, "__call__" if as_instance else "__init__", None)
    elif callable(spec) and not (inspect.isfunction(spec) or inspect.ismethod(spec)):
        function = spec.__call__
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return None
    try:
        return inspect.signature(partial(function, None) if isinstance(spec, type) else function)
    except ValueError:
        return None


class _State:
    """All that a mock knows, apart from its records, kept out of the way of its attributes."""

    def __init__(self) -> None:
        self.name: Any = None
        self.parent: Any = None
        self.link = ""  # How the parent reaches it: an attribute's name, or "()".
        self.children: dict[str, Any] = {}
        self.result: Any = DEFAULT
        self.effect: Any = None
        self.wraps: Any = None
        self.spec: Any = None
        self.names: Any = None
        self.signature: Any = None
        self.make_child: Any = None  # Set by create_autospec, which also checks calls.
        self.frozen = self.sealed = self.unsafe = False


def _adopt(parent: Any, value: Any, link: str) -> None:
    """Make a mock a child of another, unless it has a name or a parent, or is an ancestor."""
    if is_mock(value) and not value._mock.name and value._mock.parent is None:
        if all(ancestor is not value for ancestor, _ in _lineage(parent)):
            value._mock.parent, value._mock.link = parent, link


def _lineage(mock: Any) -> Iterator[tuple]:
    """Yield a mock and its ancestors, each with the path from there down to the mock."""
    path = ""
    while mock is not None:
        yield mock, path
        mock, path = mock._mock.parent, dotted(mock._mock.link, path)


def _full_name(mock: Any) -> str:
    *_, (root, path) = _lineage(mock)
    return dotted(root._mock.name or "mock", path)


def _label(mock: Any) -> str:
    return mock._mock.name or mock._mock.link.strip("()") or "mock"


def _history(calls: Any, title: str = "Calls") -> str:
    return f"\n{title}: {safe_repr(calls)}." if calls else ""


def _normal(mock: Any, record: Any) -> Any:
    """Return a call with its arguments bound, if the signature is known, so that equivalent calls are equal."""
    if not isinstance(record, tuple):
        return record
    name, args, kwargs = call_parts(record)
    for link in filter(None, name.replace("()", ".()").split(".")):
        if not is_mock(mock):
            break
        if link == "()":
            mock = mock._mock.result
        else:
            mock = getattr(mock, link, None) if mock._mock.make_child else mock._mock.children.get(link)
    if not is_mock(mock) or mock._mock.signature is None:
        return record
    try:
        bound = mock._mock.signature.bind(*args, **kwargs)
    except TypeError as error:
        return error.with_traceback(None)
    return call(name, bound.args, bound.kwargs)


def _misfit(*records: Any) -> TypeError | None:
    """Return the error of the first normalised call that does not fit its signature."""
    return next((each for each in records if isinstance(each, TypeError)), None)


def _expect_last(mock: Any, actual: Any, noun: str, args: tuple, kwargs: dict) -> None:
    wanted = _normal(mock, _Call((args, kwargs), two=True))
    if actual is None or _normal(mock, actual) != wanted:
        found = "not called." if actual is None else call_text(_label(mock), *actual)
        raise AssertionError(
            f"expected {noun} not found.\nExpected: {call_text(_label(mock), args, kwargs)}\n  Actual: {found}"
        ) from _misfit(wanted)


def _expect_any(mock: Any, actual: list, noun: str, args: tuple, kwargs: dict) -> None:
    wanted = _normal(mock, _Call((args, kwargs), two=True))
    if not any(_normal(mock, each) == wanted for each in actual):
        raise AssertionError(f"{call_text(_label(mock), args, kwargs)} {noun} not found") from _misfit(wanted)


def _expect_run(mock: Any, actual: list, noun: str, calls: Any, any_order: bool) -> None:
    wanted, left = [_normal(mock, each) for each in calls], _CallList([_normal(mock, each) for each in actual])
    cause = _misfit(*wanted)
    if not any_order:
        if wanted not in left:
            title = f"{noun.title()}s not found."
            if cause:
                title = f"Error processing expected {noun}s.\nErrors: {[_misfit(each) for each in wanted]}"
            margin = "  " * (noun == "call")
            raise AssertionError(
                f"{title}\nExpected: {_CallList(calls)}\n{margin}Actual: {safe_repr(actual)}"
            ) from cause
        return
    missing = []
    for each in wanted:
        if each in left:
            left.remove(each)
        else:
            missing.append(each)
    if missing and noun == "await":
        raise AssertionError(f"{tuple(missing)!r} not all found in await list") from cause
    if missing:
        raise AssertionError(
            f"{_label(mock)!r} does not contain all of {tuple(missing)!r} in its call list, "
            f"found {list(left)!r} instead"
        ) from cause


class NonCallableMock:
    """A mock that cannot be called."""

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        spec = kwargs.get("spec_set") or (args[0] if args else kwargs.get("spec"))
        awaited = spec is not None and is_async(spec) and not issubclass(cls, _Awaiting)
        # Each mock has a class to itself, since special methods are looked up there.
        made = object.__new__(type(cls.__name__, (_Awaiting, cls) if awaited else (cls,), {"__doc__": cls.__doc__}))
        vars(made)["_mock"] = _State()
        NonCallableMock.reset_mock(made)
        return made

    def __init__(
        self,
        /,
        spec: Any = None,
        wraps: Any = None,
        name: Any = None,
        spec_set: Any = None,
        *,
        unsafe: bool = False,
        **kwargs: Any,
    ) -> None:
        state = self._mock
        state.name, state.wraps, state.unsafe = name, wraps, unsafe
        self.mock_add_spec(spec if spec_set is None else spec_set, spec_set is not None)
        self.configure_mock(**kwargs)

    def mock_add_spec(self, spec: Any, spec_set: bool = False) -> None:
        """Allow only the attributes of spec to be read or, with spec_set, also set."""
        if is_mock(spec):
            raise InvalidSpecError(f"Cannot spec a Mock object. [object={spec!r}]")
        state, listed = self._mock, spec is None or type(spec) in (list, tuple)
        state.spec, state.names, state.frozen = None if listed else spec, spec if listed else dir(spec), spec_set
        state.signature = signature_of(spec)

    def attach_mock(self, mock: Any, attribute: str) -> None:
        mock._mock.name = mock._mock.parent = None
        setattr(self, attribute, mock)

    def configure_mock(self, /, **kwargs: Any) -> None:
        """Set attributes, whose names may be dotted."""
        for key in sorted(kwargs, key=lambda each: each.count(".")):
            *path, last = key.split(".")
            owner = self
            for name in path:
                owner = getattr(owner, name)
            setattr(owner, last, kwargs[key])

    def reset_mock(self, visited: Any = None, *, return_value: bool = False, side_effect: bool = False) -> None:
        """Forget the calls of this mock and its children."""
        state, visited = self._mock, {*(visited or ()), id(self)}
        vars(self).update(
            called=False,
            call_count=0,
            call_args=None,
            call_args_list=_CallList(),
            mock_calls=_CallList(),
            method_calls=_CallList(),
        )
        if issubclass(type(self), _Awaiting):
            vars(self).update(await_count=0, await_args=None, await_args_list=_CallList())
        if return_value and state.link not in _PRESET:  # A special method must go on giving the right type.
            state.result = DEFAULT
        if side_effect:
            state.effect = None
        for child in (*state.children.values(), state.result):
            if is_mock(child) and id(child) not in visited:
                deep = child is not state.result
                child.reset_mock(visited, return_value=deep and return_value, side_effect=deep and side_effect)

    @property
    def return_value(self) -> Any:
        if self._mock.result is DEFAULT and self._mock.wraps is None:
            self._mock.result = self._new_child("()")
        return self._mock.result

    @return_value.setter
    def return_value(self, value: Any) -> None:
        self._mock.result = value
        _adopt(self, value, "()")

    @property
    def side_effect(self) -> Any:
        return self._mock.effect

    @side_effect.setter
    def side_effect(self, value: Any) -> None:
        self._mock.effect = iter(value) if hasattr(value, "__iter__") and not callable(value) else value

    @property
    def __class__(self) -> type:
        spec = self._mock.spec
        return type(self) if spec is None else spec if isinstance(spec, type) else type(spec)

    def _get_child_mock(self, /, **kw: Any) -> Any:
        cls = type(self).__bases__[-1]
        if not issubclass(cls, Mock):
            cls = MagicMock if issubclass(cls, _Magic) else Mock
        return cls(**kw)

    def _new_child(self, link: str, **options: Any) -> Any:
        state = self._mock
        if state.make_child and (child := state.make_child(link)) is not None:
            pass
        elif state.sealed and not (state.make_child and link == "()"):
            raise AttributeError(dotted(_full_name(self), link))
        elif link in _AWAITED or (state.spec is not None and is_async(inspect.getattr_static(state.spec, link, None))):
            child = AsyncMock(**options)
        elif issubclass(type(self), _Awaiting) and (link in _PRESET or link in (state.names or ())):
            child = MagicMock(**options)
        else:
            child = self._get_child_mock(**options)
        if is_mock(child):
            child._mock.parent, child._mock.link, child._mock.sealed = self, link, state.sealed
        return child

    def __getattr__(self, name: str) -> Any:
        if name == "_mock":
            raise AttributeError(name)
        state = self._mock
        if state.names is not None and (name not in state.names or name in _SETTABLE):
            raise AttributeError(f"Mock object has no attribute {name!r}")
        if name not in state.children:
            if state.names is None and name[:2] == "__" == name[-2:]:
                raise AttributeError(name)
            mistyped = name.startswith(("assert", "assret", "asert", "aseert", "assrt")) or hasattr(
                NonCallableMock, "assert_" + name
            )
            if mistyped and state.names is None and not state.unsafe:
                raise AttributeError(
                    f"{name!r} is not a valid assertion. "
                    f"Use a spec for the mock if {name!r} is meant to be an attribute."
                )
            state.children[name] = self._new_child(
                name, wraps=None if state.wraps is None else getattr(state.wraps, name)
            )
        if state.children[name] is _DELETED:
            raise AttributeError(name)
        return state.children[name]

    def __setattr__(self, name: str, value: Any) -> None:
        state = self._mock
        if name in _RECORDS or name in ("return_value", "side_effect"):
            return object.__setattr__(self, name, value)
        if name in _FORBIDDEN:
            raise AttributeError(f"Attempting to set unsupported magic method {name!r}.")
        if (state.frozen or name in _SETTABLE) and state.names is not None and name not in (*state.names, *vars(self)):
            raise AttributeError(f"Mock object has no attribute {name!r}")
        if name == "__class__":
            state.spec = value
            return None
        if state.sealed and not is_mock(value) and not hasattr(self, name):
            raise AttributeError(f"Cannot set {_full_name(self)}.{name}")
        _adopt(self, value, name)
        if is_mock(value):
            state.children[name] = value
        if name in _SETTABLE:
            return setattr(
                type(self),
                name,
                value if is_mock(value) or value is None else lambda *args, **kwargs: value(*args, **kwargs),
            )
        if issubclass(type(value), PropertyMock):  # It is attached, and not given to the property that it may be.
            vars(self)[name] = value
            return None
        return object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        if name in _SETTABLE and name in vars(type(self)):
            delattr(type(self), name)
        elif vars(self).pop(name, _DELETED) is _DELETED and self._mock.children.get(name) is _DELETED:
            raise AttributeError(name)
        self._mock.children[name] = _DELETED

    def __repr__(self) -> str:
        state, name = self._mock, _full_name(self)
        details = "" if name == "mock" else f" name={name!r}"
        if state.spec is not None:
            details += f" {'spec_set' if state.frozen else 'spec'}={self.__class__.__name__!r}"
        return f"<{type(self).__name__}{details} id='{id(self)}'>"

    def __dir__(self) -> list[str]:
        own = [
            *dir(type(self)),
            *vars(self),
            *[name for name, child in self._mock.children.items() if child is not _DELETED],
        ]
        hide = sys.modules["unittest.mock"].FILTER_DIR
        return sorted(
            {
                *[name for name in own if name[0] != "_" or name in self._mock.children or not hide],
                *[name for name, value in vars(type(self)).items() if name in _SETTABLE and inspect.isfunction(value)],
                *(self._mock.names or ()),
            }
        )

    def _expect_count(self, holds: bool, expectation: str) -> None:
        if not holds:
            raise AssertionError(
                f"Expected '{_label(self)}' to {expectation}. "
                f"Called {self.call_count} times.{_history(self.mock_calls)}"
            )

    def assert_called(self) -> None:
        if not self.call_count:
            raise AssertionError(f"Expected '{_label(self)}' to have been called.")

    def assert_not_called(self) -> None:
        self._expect_count(self.call_count == 0, "not have been called")

    def assert_called_once(self) -> None:
        self._expect_count(self.call_count == 1, "have been called once")

    def assert_called_with(self, /, *args: Any, **kwargs: Any) -> None:
        _expect_last(self, self.call_args, "call", args, kwargs)

    def assert_called_once_with(self, /, *args: Any, **kwargs: Any) -> None:
        self._expect_count(self.call_count == 1, "be called once")
        self.assert_called_with(*args, **kwargs)

    def assert_any_call(self, /, *args: Any, **kwargs: Any) -> None:
        _expect_any(self, self.call_args_list, "call", args, kwargs)

    def assert_has_calls(self, calls: Any, any_order: bool = False) -> None:
        _expect_run(self, self.mock_calls, "call", calls, any_order)


class Mock(NonCallableMock):
    """An object whose attributes and results are more mocks, and which records its calls."""

    def __init__(
        self,
        /,
        spec: Any = None,
        side_effect: Any = None,
        return_value: Any = DEFAULT,
        wraps: Any = None,
        name: Any = None,
        spec_set: Any = None,
        **kwargs: Any,
    ) -> None:
        self._mock.result, self.side_effect = return_value, side_effect
        super().__init__(spec, wraps, name, spec_set, **kwargs)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if self._mock.make_child and self._mock.signature:
            self._mock.signature.bind(*args, **kwargs)
        self.called, self.call_count, self.call_args = True, self.call_count + 1, _Call((args, kwargs), two=True)
        self.call_args_list.append(self.call_args)
        for ancestor, path in _lineage(self):
            ancestor.mock_calls.append(_Call((path, args, kwargs)))
            if path and "()" not in path and _SETTABLE.isdisjoint(path.split(".")):
                ancestor.method_calls.append(ancestor.mock_calls[-1])
        return self._respond(args, kwargs)

    def _effect(self, args: tuple, kwargs: dict) -> Any:
        effect = self._mock.effect
        if effect is None:
            return DEFAULT
        if callable(effect) and not _is_exception(effect):
            return effect(*args, **kwargs)
        outcome = effect if _is_exception(effect) else next(effect)
        if _is_exception(outcome):
            raise outcome
        return outcome

    def _result(self, args: tuple, kwargs: dict) -> Any:
        return self._mock.wraps(*args, **kwargs) if self.return_value is DEFAULT else self.return_value

    def _respond(self, args: tuple, kwargs: dict) -> Any:
        outcome = self._effect(args, kwargs)
        return self._result(args, kwargs) if outcome is DEFAULT else outcome


async def _yield_all(items: Iterable) -> AsyncIterator:
    for item in items:
        yield item


class _PresetMethod:
    """Makes the mock for a special method when it is first used."""

    def __init__(self, owner: Any, name: str) -> None:
        self.owner, self.name = owner, name

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.__get__(None)(*args, **kwargs)

    def __get__(self, instance: Any, cls: Any = None) -> Any:
        owner, name = self.owner, self.name
        method = owner._mock.children[name] = owner._new_child(name)
        setattr(type(owner), name, method)
        state = method._mock
        if name in ("__hash__", "__str__", "__sizeof__"):
            state.result = getattr(object, name)(owner)
        elif name == "__fspath__":
            state.result = f"{type(owner).__name__}/{_full_name(owner)}/{id(owner)}"
        elif name in ("__eq__", "__ne__"):
            state.effect = lambda other: (
                DEFAULT if state.result is not DEFAULT else (name == "__eq__") if other is owner else NotImplemented
            )
        elif name in ("__iter__", "__aiter__"):
            state.effect = lambda: (iter if name == "__iter__" else _yield_all)(
                () if state.result is DEFAULT else state.result
            )
        else:
            state.result = _RESULTS.get(name, DEFAULT)
        return method


class _Magic(NonCallableMock):
    def mock_add_spec(self, spec: Any, spec_set: bool = False) -> None:
        super().mock_add_spec(spec, spec_set)
        cls, allowed = type(self), self._mock.names
        for name in _PRESET:
            if allowed is None or name in allowed:
                if name not in vars(cls):
                    setattr(cls, name, _PresetMethod(self, name))
            elif name in vars(cls):
                delattr(cls, name)


class NonCallableMagicMock(_Magic):
    """A MagicMock that cannot be called."""


class MagicMock(_Magic, Mock):
    """A mock that also supports most special methods."""


async def _any_coroutine(*args: Any, **kwargs: Any) -> None:
    """Lends its code to mocks, so that they pass for coroutine functions."""


class _Awaiting:
    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        vars(self).update(
            __code__=_any_coroutine.__code__,
            __name__="AsyncMock",
            __defaults__=(),
            __kwdefaults__={},
            __annotations__=None,
        )
        super().__init__(*args, **kwargs)

    async def _respond(self, args: tuple, kwargs: dict) -> Any:
        self.await_count, self.await_args = self.await_count + 1, _Call((args, kwargs), two=True)
        self.await_args_list.append(self.await_args)
        try:
            outcome = self._effect(args, kwargs)
        except StopIteration:
            raise StopAsyncIteration from None
        if is_async(self._mock.effect):
            outcome = await outcome
        if outcome is DEFAULT:
            outcome = self._result(args, kwargs)
            if self.return_value is DEFAULT and is_async(self._mock.wraps):
                return await outcome
        return outcome

    def _expect_awaits(self, count: int, expectation: str) -> None:
        if self.await_count != count:
            raise AssertionError(f"Expected {_label(self)} to {expectation}. Awaited {self.await_count} times.")

    def assert_awaited(self) -> None:
        if not self.await_count:
            raise AssertionError(f"Expected {_label(self)} to have been awaited.")

    def assert_not_awaited(self) -> None:
        self._expect_awaits(0, "not have been awaited")

    def assert_awaited_once(self) -> None:
        self._expect_awaits(1, "have been awaited once")

    def assert_awaited_with(self, /, *args: Any, **kwargs: Any) -> None:
        if self.await_args is None:
            raise AssertionError(f"Expected await: {call_text(_label(self), args, kwargs)}\nNot awaited")
        _expect_last(self, self.await_args, "await", args, kwargs)

    def assert_awaited_once_with(self, /, *args: Any, **kwargs: Any) -> None:
        self.assert_awaited_once()
        self.assert_awaited_with(*args, **kwargs)

    def assert_any_await(self, /, *args: Any, **kwargs: Any) -> None:
        _expect_any(self, self.await_args_list, "await", args, kwargs)

    def assert_has_awaits(self, calls: Any, any_order: bool = False) -> None:
        _expect_run(self, self.await_args_list, "await", calls, any_order)


class AsyncMock(_Awaiting, _Magic, Mock):
    """A mock of a coroutine function."""


class PropertyMock(Mock):
    """A mock for a class's attribute, called when that is read or set."""

    def _get_child_mock(self, /, **kwargs: Any) -> Any:
        return MagicMock(**kwargs)

    def __get__(self, obj: Any, obj_type: Any = None) -> Any:
        return self()

    def __set__(self, obj: Any, val: Any) -> None:
        self(val)
