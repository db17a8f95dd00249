"""The classes of a WSGI server, to derive from. None can be made: the sandbox has no network."""

from http.server import BaseHTTPRequestHandler, HTTPServer

import _refusals

__all__ = [
    "WSGIRequestHandler",
    "WSGIServer",
    *(_functions := _refusals.functions(__name__, _refusals.NETWORK, "make_server")),
]
globals().update(_functions)


@_refusals.methods(_refusals.NETWORK, "get_app set_app")
class WSGIServer(HTTPServer):
    pass


@_refusals.methods(_refusals.NETWORK, "get_environ get_stderr handle")
class WSGIRequestHandler(BaseHTTPRequestHandler):
    pass


@_refusals.methods(_refusals.NETWORK, "__init__ close run")
class ServerHandler:
    pass
