"""The names of Python 2, which protocols below 3 use."""

from __future__ import annotations

import builtins


def _pairs(text: str) -> dict[str, str]:
    return {old: new for old, _, new in (entry.partition("=") for entry in text.split())}


def _inverse(table: dict[str, str]) -> dict[str, str]:
    return {new: old for old, new in table.items()}


_MODULES = _pairs("""__builtin__=builtins copy_reg=copyreg Queue=queue repr=reprlib SocketServer=socketserver
    ConfigParser=configparser thread=_thread httplib=http.client Cookie=http.cookies cookielib=http.cookiejar
    BaseHTTPServer=http.server htmlentitydefs=html.entities HTMLParser=html.parser urlparse=urllib.parse
    urllib2=urllib.request commands=subprocess _abcoll=collections.abc anydbm=dbm dumbdbm=dbm.dumb
    markupbase=_markupbase""")
_GLOBALS = _pairs("""__builtin__.xrange=builtins.range __builtin__.unicode=builtins.str __builtin__.long=builtins.int
    __builtin__.unichr=builtins.chr __builtin__.reduce=functools.reduce __builtin__.intern=sys.intern
    itertools.izip=builtins.zip itertools.imap=builtins.map itertools.ifilter=builtins.filter
    itertools.izip_longest=itertools.zip_longest itertools.ifilterfalse=itertools.filterfalse
    UserDict.IterableUserDict=collections.UserDict UserList.UserList=collections.UserList
    UserString.UserString=collections.UserString whichdb.whichdb=dbm.whichdb urllib2.URLError=urllib.error.URLError
    urllib2.HTTPError=urllib.error.HTTPError urllib.ContentTooShortError=urllib.error.ContentTooShortError""")
_GLOBALS |= {
    f"urllib.{name}": f"urllib.parse.{name}" for name in "quote quote_plus unquote unquote_plus urlencode".split()
}
_OLD_MODULES, _OLD_GLOBALS = _inverse(_MODULES), _inverse(_GLOBALS)
_OLD_GLOBALS["_functools.reduce"] = "__builtin__.reduce"
# These are only read.
_MODULES |= _pairs("exceptions=builtins cPickle=pickle StringIO=io cStringIO=io UserDict=collections")
_GLOBALS |= _pairs("__builtin__.basestring=builtins.str exceptions.StandardError=builtins.Exception")
_GLOBALS["socket._socketobject"] = "socket.socket"

_NEWER_EXCEPTIONS = """BaseExceptionGroup BlockingIOError EncodingWarning ExceptionGroup PythonFinalizationError
    RecursionError ResourceWarning StopAsyncIteration""".split()


def _renamed(module: str, name: str, modules: dict[str, str], names: dict[str, str]) -> tuple[str, str]:
    if moved := names.get(f"{module}.{name}"):
        module, _, name = moved.rpartition(".")
        return module, name
    return modules.get(module, module), name


def modern(module: str, name: str) -> tuple[str, str]:
    return _renamed(module, name, _MODULES, _GLOBALS)


def old(module: str, name: str) -> tuple[str, str]:
    found = getattr(builtins, name, None) if module == "builtins" else None
    if isinstance(found, type) and issubclass(found, BaseException) and name not in _NEWER_EXCEPTIONS:
        return "exceptions", next((base.__name__ for base in (OSError, ImportError) if issubclass(found, base)), name)
    return _renamed(module, name, _OLD_MODULES, _OLD_GLOBALS)
