"""Replacing attributes and dictionary entries for a while."""

from __future__ import annotations

import builtins
import inspect
from contextlib import ExitStack
from functools import wraps

from _undo import Undo

from ._calls import DEFAULT
from ._mocks import AsyncMock, InvalidSpecError, MagicMock, NonCallableMagicMock, is_async, is_mock, signature_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "unittest.mock"

_started: list = []


def _instances_are_callable(spec: Any) -> bool:
    if not isinstance(spec, type):
        return type(spec) in (list, tuple) or callable(spec)
    return any("__call__" in vars(base) for base in spec.__mro__)


def _refuse_typos(options: dict) -> None:
    for typo in ("autospect", "auto_spec", "set_spec"):
        if typo in options:
            raise RuntimeError(f"{typo!r} might be a typo; use unsafe=True if this is intended")


def _mocked_out(attribute: str, name: Any, target: Any, value: Any) -> InvalidSpecError:
    return InvalidSpecError(
        f"Cannot autospec attr {attribute!r} from target {name!r} as it has already been mocked out. "
        f"[target={target!r}, attr={value!r}]"
    )


def create_autospec(
    spec: Any, spec_set: bool = False, instance: bool = False, *, unsafe: bool = False, **kwargs: Any
) -> Any:
    """Make a mock with the attributes of spec, whose functions check their arguments."""
    if is_mock(spec):
        raise InvalidSpecError(f"Cannot autospec a Mock object. [object={spec!r}]")
    if not unsafe:
        _refuse_typos(kwargs)
    if instance and is_async(spec):
        raise RuntimeError("Instance can not be True when create_autospec is mocking an async function")
    if isinstance(spec, (staticmethod, classmethod)):
        made = _autospec(spec.__get__(None, type), spec_set, **kwargs)
        type(made).__get__ = lambda mock, *_: mock
        return made
    made = _autospec(spec, spec_set, instance, **kwargs)
    if is_async(spec):

        async def when_awaited(mock: Any, /, *args: Any, **keywords: Any) -> Any:
            return await AsyncMock.__call__(mock, *args, **keywords)

        type(made).__call__ = when_awaited  # As with the function itself, nothing happens before the await.
    return made


def _autospec(spec: Any, spec_set: bool, instance: bool = False, **kwargs: Any) -> Any:
    spec = type(spec) if type(spec) in (list, tuple) else spec
    is_class = isinstance(spec, type)
    can_call = _instances_are_callable(spec) if is_class and instance else callable(spec)
    kind: Any = AsyncMock if is_async(spec) else MagicMock if can_call else NonCallableMagicMock
    if inspect.isdatadescriptor(spec):
        return MagicMock(**kwargs)
    wrapped = kwargs.pop("wraps", None)
    made = kind(**{"spec_set" if spec_set else "spec": spec, "name": kwargs.pop("name", None), "wraps": wrapped})

    def make_child(link: str) -> Any:
        if link == "()":
            return _autospec(spec, spec_set, True, wraps=wrapped) if is_class and not instance else None
        if link.startswith("__") or not hasattr(spec, link):
            return None
        member = getattr(spec, link)
        if is_mock(member):
            raise _mocked_out(link, made._mock.name or made, made, member)
        if is_class and inspect.isfunction(inspect.getattr_static(spec, link, None)):
            member = member.__get__(made)
        return _autospec(member, spec_set, wraps=getattr(wrapped, link, None))

    made._mock.make_child = make_child
    if is_class and instance:
        made._mock.signature = signature_of(spec, as_instance=True)
    if made._mock.signature is not None:
        vars(made)["__signature__"] = made._mock.signature
    if inspect.isfunction(spec):  # On a class it binds, as the function did.
        type(made).__get__ = lambda self, owner, cls=None: self if owner is None else type(made.reset_mock)(self, owner)
        vars(made).update(mock=made, __name__=spec.__name__, __code__=spec.__code__)
    elif inspect.ismethod(spec):  # It passes for a method, so inspect looks here for its signature.
        vars(made)["__func__"] = spec.__func__
    if is_class and not instance and wrapped is not None:
        made.return_value = make_child("()")
    made._mock.result = kwargs.pop("return_value", made._mock.result)  # As in a constructor, it is not adopted.
    made.configure_mock(**kwargs)
    return made


def _resolve(path: str) -> Any:
    reached, *rest = path.replace(":", ".").split(".")
    target = __import__(reached)
    for name in rest:
        reached += "." + name
        if hasattr(target, "__path__") and not hasattr(target, name):
            __import__(reached)
        target = getattr(target, name)
    return target


class _Patcher:
    """What works as a context manager, as a decorator, and by start() and stop()."""

    def start(self) -> Any:
        entered = self.__enter__()
        _started.append(self)
        return entered

    def stop(self) -> None:
        if self in _started:
            _started.remove(self)
            self.__exit__(None, None, None)

    def _inject(self, entered: Any, args: list, kwargs: dict) -> None:
        """Add to a decorated function's arguments."""

    def __call__(self, func: Any) -> Any:
        if isinstance(func, type):
            for name in dir(func):
                if name.startswith(patch.TEST_PREFIX) and callable(getattr(func, name)):
                    setattr(func, name, self(getattr(func, name)))
            return func
        earlier = getattr(func, "_patched", None)  # Stacked patches apply from the innermost out.
        patchers: list
        function, patchers = (earlier[1], [*earlier[2], self]) if earlier and earlier[0] is func else (func, [self])

        def enter(stack: ExitStack, args: tuple, kwargs: dict) -> Any:
            extended = list(args)
            for each in patchers:
                each._inject(stack.enter_context(each), extended, kwargs)  # type: ignore[arg-type]
            return function(*extended, **kwargs)

        def plain(*args: Any, **kwargs: Any) -> Any:
            with ExitStack() as stack:
                return enter(stack, args, kwargs)

        async def awaited(*args: Any, **kwargs: Any) -> Any:
            with ExitStack() as stack:
                return await enter(stack, args, kwargs)

        patched: Any = wraps(func)(awaited if inspect.iscoroutinefunction(func) else plain)
        patched._patched = patched, function, patchers
        if isinstance(self, _patch):  # pytest reads these, to tell the arguments that are mocks from fixtures.
            patched.patchings = [*getattr(func, "patchings", ()), self]
        return patched


class _patch(_Patcher):
    attribute_name = None  # The keyword under which the mock is passed: none, as it goes by position.

    def __init__(
        self,
        getter: Callable,
        attribute: str,
        new: Any = DEFAULT,
        spec: Any = None,
        create: bool = False,
        spec_set: Any = None,
        autospec: Any = None,
        new_callable: Any = None,
        *,
        unsafe: bool = False,
        **kwargs: Any,
    ) -> None:
        if new_callable is not None and (new is not DEFAULT or autospec is not None):
            raise ValueError(f"Cannot use '{'autospec' if new is DEFAULT else 'new'}' and 'new_callable' together")
        if not unsafe:
            _refuse_typos(kwargs)
        for option, given in ("spec", spec), ("spec_set", spec_set):
            if is_mock(given):
                raise InvalidSpecError(
                    f"Cannot spec attr {attribute!r} as the {option} has already been mocked out. [{option}={given!r}]"
                )
        self.getter, self.attribute, self.new, self.create = getter, attribute, new, create
        self.spec, self.spec_set, self.autospec = [
            None if each is False else each for each in (spec, spec_set, autospec)
        ]
        self.new_callable, self.kwargs = new_callable, kwargs
        self._undo: list = []

    def _inject(self, entered: Any, args: list, kwargs: dict) -> None:
        if self.new is DEFAULT:
            args.append(entered)

    def _replacement(self, target: Any, original: Any) -> Any:
        if self.spec is not None and self.autospec is not None:
            raise TypeError("Can't specify spec and autospec")
        if (self.spec is not None or self.autospec is not None) and self.spec_set not in (True, None):
            raise TypeError("Can't provide explicit spec_set *and* spec or autospec")
        if self.new is not DEFAULT:
            if self.autospec is not None:
                raise TypeError("autospec creates the mock for you. Can't specify autospec and new.")
            if self.kwargs:
                raise TypeError("Can't pass kwargs to a mock we aren't creating")
            return self.new
        named: Any = {"name": self.attribute}
        if self.autospec is not None:
            if original is DEFAULT:
                raise TypeError("Can't use 'autospec' with create=True")
            model = original if self.autospec is True else self.autospec
            if is_mock(target):
                raise InvalidSpecError(
                    f"Cannot autospec attr {self.attribute!r} as the patch target has already been mocked out. "
                    f"[target={target!r}, attr={model!r}]"
                )
            if is_mock(model):
                raise _mocked_out(self.attribute, getattr(target, "__name__", target), target, model)
            return create_autospec(model, bool(self.spec_set), unsafe=True, **named | self.kwargs)
        spec = self.spec_set if self.spec is None else self.spec
        spec = original if spec is True else spec
        limits = {} if spec is None else {"spec" if self.spec_set is None else "spec_set": spec}
        can_call = spec is None or ("__call__" in spec if type(spec) in (list, tuple) else callable(spec))
        kind = self.new_callable or (
            AsyncMock
            if is_async(original if spec is None else spec)
            else MagicMock
            if can_call
            else NonCallableMagicMock
        )
        made = kind(**limits | (named if hasattr(kind, "mock_add_spec") else {}) | self.kwargs)
        if spec is not None and isinstance(original, type) and is_mock(made) and "return_value" not in self.kwargs:
            made.return_value = (kind if _instances_are_callable(spec) else NonCallableMagicMock)(**limits)
        return made

    def __enter__(self) -> Any:
        target, name = self.getter(), self.attribute
        own = name in getattr(target, "__dict__", ())
        original = vars(target)[name] if own else getattr(target, name, DEFAULT)
        if original is DEFAULT and not (self.create or (inspect.ismodule(target) and hasattr(builtins, name))):
            raise AttributeError(f"{target} does not have the attribute {name!r}")
        replacement = self._replacement(target, original)
        undo = Undo(self._put_back, target, own, original)
        try:
            setattr(target, name, replacement)
        except Exception:
            undo.cancel()
            raise
        self._undo.append(undo)
        return replacement

    def __exit__(self, *exc_info: Any) -> None:
        self._undo.pop()()

    def _put_back(self, target: Any, own: bool, original: Any) -> None:
        name = self.attribute
        if not own:
            delattr(target, name)
        if own or (
            original is not DEFAULT
            and (
                not hasattr(target, name)
                or name in ("__doc__", "__module__", "__defaults__", "__kwdefaults__", "__annotations__")
            )
        ):
            setattr(target, name, original)


class _patch_multiple(_Patcher):
    def __init__(
        self,
        target: Any,
        spec: Any = None,
        create: bool = False,
        spec_set: Any = None,
        autospec: Any = None,
        new_callable: Any = None,
        **kwargs: Any,
    ) -> None:
        if not kwargs:
            raise ValueError("Must supply at least one keyword argument with patch.multiple")

        def getter() -> Any:
            return _resolve(target) if type(target) is str else target

        self._parts = [
            _patch(getter, name, new, spec, create, spec_set, autospec, new_callable) for name, new in kwargs.items()
        ]
        self._undo: list[ExitStack] = []

    def _inject(self, entered: Any, args: list, kwargs: dict) -> None:
        kwargs.update(entered)

    def __enter__(self) -> dict:
        with ExitStack() as stack:
            made = [(part, stack.enter_context(part)) for part in self._parts]
            self._undo.append(stack.pop_all())
        return {part.attribute: mock for part, mock in made if part.new is DEFAULT}

    def __exit__(self, *exc_info: Any) -> None:
        self._undo.pop().close()


class _patch_dict(_Patcher):
    def __init__(self, in_dict: Any, values: Any = (), clear: bool = False, **kwargs: Any) -> None:
        self.in_dict, self.values, self.clear = in_dict, dict(values, **kwargs), clear
        self._undo: list = []

    def _fill(self, entries: dict, clear: bool) -> None:
        for key in list(self.in_dict) if clear else ():
            del self.in_dict[key]
        for key, value in entries.items():
            self.in_dict[key] = value

    def __enter__(self) -> Any:
        if isinstance(self.in_dict, str):
            self.in_dict = _resolve(self.in_dict)
        self._undo.append(Undo(self._fill, {key: self.in_dict[key] for key in self.in_dict}, True))
        self._fill(self.values, self.clear)
        return self.in_dict

    def __exit__(self, *exc_info: Any) -> None:
        self._undo.pop()()


def patch(target: str, *args: Any, **kwargs: Any) -> _patch:
    """Replace what a dotted name refers to: by new if it is given, and otherwise by a mock."""
    if not isinstance(target, str) or "." not in target:
        raise TypeError(f"Need a valid target to patch. You supplied: {target!r}")
    owner, _, attribute = target.rpartition(".")
    return _patch(lambda: _resolve(owner), attribute, *args, **kwargs)


def _patch_object(target: Any, attribute: str, *args: Any, **kwargs: Any) -> _patch:
    if type(target) is str:
        raise TypeError(f"{target!r} must be the actual object to be patched, not a str")
    return _patch(lambda: target, attribute, *args, **kwargs)


def _stop_all() -> None:
    while _started:
        _started[-1].stop()


vars(patch).update(
    object=_patch_object, dict=_patch_dict, multiple=_patch_multiple, stopall=_stop_all, TEST_PREFIX="test"
)
