"""Ways to make and combine context managers."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from functools import wraps

from _types import GenericAlias, MethodType
from _undo import Undo

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn, Self

__all__ = [
    "asynccontextmanager",
    "contextmanager",
    "closing",
    "nullcontext",
    "AbstractContextManager",
    "AbstractAsyncContextManager",
    "AsyncExitStack",
    "ContextDecorator",
    "ExitStack",
    "redirect_stdout",
    "redirect_stderr",
    "suppress",
    "aclosing",
    "chdir",
]


def _has_methods(candidate: type, *names: str) -> Any:
    from collections.abc import _defines

    return all(_defines(candidate, name) for name in names) or NotImplemented


class AbstractContextManager(ABC):
    """What a with statement accepts."""

    __slots__ = ()
    __class_getitem__ = classmethod(GenericAlias)

    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, C: type) -> Any:
        return _has_methods(C, "__enter__", "__exit__") if cls is AbstractContextManager else NotImplemented


class AbstractAsyncContextManager(ABC):
    """What an async with statement accepts."""

    __slots__ = ()
    __class_getitem__ = classmethod(GenericAlias)

    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        return None

    @classmethod
    def __subclasshook__(cls, C: type) -> Any:
        return _has_methods(C, "__aenter__", "__aexit__") if cls is AbstractAsyncContextManager else NotImplemented


class ContextDecorator:
    """Lets a context manager also decorate a function."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Callable) -> Callable:
        def managed(*args: Any, **kwds: Any) -> Any:
            with self._recreate_cm():
                return func(*args, **kwds)

        return wraps(func)(managed)


class AsyncContextDecorator:
    """Lets an asynchronous context manager also decorate a coroutine function."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Callable) -> Callable:
        async def managed(*args: Any, **kwds: Any) -> Any:
            async with self._recreate_cm():
                return await func(*args, **kwds)

        return wraps(func)(managed)


class _GeneratorDriver:
    def __init__(self, func: Callable, args: tuple, kwds: dict) -> None:
        self.gen = func(*args, **kwds)
        self._call: Any = func, args, kwds
        self.__doc__ = getattr(func, "__doc__", None)

    def _recreate_cm(self) -> Any:
        return type(self)(*self._call)


def _passed_through(raised: BaseException, thrown: BaseException, traceback: Any) -> bool:
    """Tell whether a generator merely let out the exception thrown into it, and if so restore its traceback."""
    converted = isinstance(thrown, (StopIteration, StopAsyncIteration)) and isinstance(raised, RuntimeError)
    if raised is thrown or (converted and raised.__cause__ is thrown):
        BaseException.with_traceback(thrown, traceback)
        return True
    return False


class _GeneratorContextManager(_GeneratorDriver, AbstractContextManager, ContextDecorator):
    def __enter__(self) -> Any:
        self._call = None
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, typ: Any, value: Any, traceback: Any) -> bool:
        if typ is None:
            for _ in self.gen:
                self._abandon("generator didn't stop")
            return False
        thrown = typ() if value is None else value
        try:
            self.gen.throw(thrown)
        except StopIteration as finished:
            return finished is not thrown
        except BaseException as raised:
            if _passed_through(raised, thrown, traceback):
                return False
            raise
        self._abandon("generator didn't stop after throw()")

    def _abandon(self, message: str) -> NoReturn:
        with closing(self.gen):
            raise RuntimeError(message)


class _AsyncGeneratorContextManager(_GeneratorDriver, AbstractAsyncContextManager, AsyncContextDecorator):
    async def __aenter__(self) -> Any:
        self._call = None
        async for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    async def __aexit__(self, typ: Any, value: Any, traceback: Any) -> bool:
        thrown = typ() if value is None and typ is not None else value
        try:
            await (anext(self.gen) if typ is None else self.gen.athrow(thrown))
        except StopAsyncIteration as finished:
            return typ is not None and finished is not thrown
        except BaseException as raised:
            if _passed_through(raised, thrown, traceback):
                return False
            raise
        async with aclosing(self.gen):
            raise RuntimeError("generator didn't stop" + ("" if typ is None else " after athrow()"))


def contextmanager(func: Callable) -> Callable:
    """Turn a generator function that yields once into a maker of context managers."""
    return wraps(func)(lambda *args, **kwds: _GeneratorContextManager(func, args, kwds))


def asynccontextmanager(func: Callable) -> Callable:
    """Turn an asynchronous generator function that yields once into a maker of context managers."""
    return wraps(func)(lambda *args, **kwds: _AsyncGeneratorContextManager(func, args, kwds))


class closing(AbstractContextManager):
    """Closes a thing at the end of the block."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *exc_info: Any) -> None:
        self.thing.close()


class aclosing(AbstractAsyncContextManager):
    """Awaits a thing's aclose() at the end of the block."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, *exc_info: Any) -> None:
        await self.thing.aclose()


class _Redirection(AbstractContextManager):
    _stream = ""

    def __init__(self, new_target: Any) -> None:
        self._target = new_target
        self._displaced: list = []

    def __enter__(self) -> Any:
        self._displaced.append(Undo(setattr, sys, self._stream, getattr(sys, self._stream)))
        setattr(sys, self._stream, self._target)
        return self._target

    def __exit__(self, *exc_info: Any) -> None:
        self._displaced.pop()()


class redirect_stdout(_Redirection):
    """Points sys.stdout at another file for the block."""

    _stream = "stdout"


class redirect_stderr(_Redirection):
    """Points sys.stderr at another file for the block."""

    _stream = "stderr"


class suppress(AbstractContextManager):
    """Ignores the given exceptions, also within a group."""

    def __init__(self, *exceptions: type) -> None:
        self._ignored = exceptions

    def __enter__(self) -> None:
        return None

    def __exit__(self, exctype: Any, excinst: Any, exctb: Any) -> bool | None:
        if exctype is None:
            return None
        if not issubclass(exctype, self._ignored):
            if not issubclass(exctype, BaseExceptionGroup):
                return False
            if (others := excinst.split(self._ignored)[1]) is not None:
                raise others
        return True


class nullcontext(AbstractContextManager, AbstractAsyncContextManager):
    """Does nothing, where a context manager is optional."""

    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *exc_info: Any) -> None:
        return None

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, *exc_info: Any) -> None:
        return None


class chdir(AbstractContextManager):
    """Changes the working directory for the block."""

    def __init__(self, path: Any) -> None:
        self.path = path
        self._left: list = []

    def __enter__(self) -> None:
        import os

        self._left.append(Undo(os.chdir, os.getcwd()))
        os.chdir(self.path)

    def __exit__(self, *exc_info: Any) -> None:
        self._left.pop()()


class _Unwinding:
    """The exception in flight while a stack calls its exits, chained as nested with statements would."""

    def __init__(self, error: Any) -> None:
        self.original = self.current = error
        self.outer = sys.exception()
        self.replaced = False

    def details(self) -> tuple:
        error = self.current
        return (None, None, None) if error is None else (type(error), error, error.__traceback__)

    def suppress(self) -> None:
        self.current, self.replaced = None, False

    def replace(self, error: BaseException) -> None:
        link = error
        while link.__context__ is not None and link.__context__ is not self.current:
            if link.__context__ is self.outer:
                link.__context__ = self.current
                break
            link = link.__context__
        self.current, self.replaced = error, True

    def finish(self) -> bool:
        error = self.current
        if not self.replaced:
            return self.original is not None and error is None
        context = error.__context__
        try:
            raise error
        finally:
            error.__context__ = context


def _protocol(manager: Any, enter: str, leave: str, kind: str) -> tuple:
    cls = type(manager)
    if not (hasattr(cls, enter) and hasattr(cls, leave)):
        raise TypeError(f"'{cls.__module__}.{cls.__qualname__}' object does not support the {kind} protocol")
    return getattr(cls, enter), MethodType(getattr(cls, leave), manager)


def _exit_of(exit: Any, name: str) -> Any:
    return MethodType(getattr(type(exit), name), exit) if hasattr(type(exit), name) else exit


class _Stack:
    def __init__(self) -> None:
        self._exits: list[tuple[Callable, bool]] = []  # Each with whether it must be awaited.

    def pop_all(self) -> Self:
        """Move everything to a new stack, and return that."""
        heir = type(self)()
        heir._exits, self._exits = self._exits, []
        return heir

    def push(self, exit: Any) -> Any:
        """Add a context manager's __exit__, or a function like one."""
        self._exits.append((_exit_of(exit, "__exit__"), False))
        return exit

    def enter_context(self, cm: Any) -> Any:
        """Enter a context manager, and leave it when the stack closes."""
        enter, leave = _protocol(cm, "__enter__", "__exit__", "context manager")
        entered = enter(cm)
        self._exits.append((leave, False))
        return entered

    def callback(self, callback: Callable, /, *args: Any, **kwds: Any) -> Callable:
        """Call a function when the stack closes."""

        def leave(*details: Any) -> None:
            callback(*args, **kwds)

        self._exits.append((leave, False))
        return callback


class ExitStack(_Stack, AbstractContextManager):
    """Any number of context managers and clean-ups, left in reverse order."""

    def __exit__(self, *exc_details: Any) -> bool:
        state = _Unwinding(exc_details[1])
        while self._exits:
            leave, _ = self._exits.pop()
            try:
                if leave(*state.details()):
                    state.suppress()
            except BaseException as error:
                state.replace(error)
        return state.finish()

    def close(self) -> None:
        self.__exit__(None, None, None)


class AsyncExitStack(_Stack, AbstractAsyncContextManager):
    """An ExitStack that also takes asynchronous context managers and clean-ups."""

    async def enter_async_context(self, cm: Any) -> Any:
        enter, leave = _protocol(cm, "__aenter__", "__aexit__", "asynchronous context manager")
        entered = await enter(cm)
        self._exits.append((leave, True))
        return entered

    def push_async_exit(self, exit: Any) -> Any:
        self._exits.append((_exit_of(exit, "__aexit__"), True))
        return exit

    def push_async_callback(self, callback: Callable, /, *args: Any, **kwds: Any) -> Callable:
        async def leave(*details: Any) -> None:
            await callback(*args, **kwds)

        self._exits.append((leave, True))
        return callback

    async def __aexit__(self, *exc_details: Any) -> bool:
        state = _Unwinding(exc_details[1])
        while self._exits:
            leave, awaited = self._exits.pop()
            try:
                verdict = leave(*state.details())
                if awaited:
                    verdict = await verdict
                if verdict:
                    state.suppress()
            except BaseException as error:
                state.replace(error)
        return state.finish()

    async def aclose(self) -> None:
        await self.__aexit__(None, None, None)
