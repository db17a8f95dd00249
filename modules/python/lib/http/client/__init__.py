"""The client's side of HTTP/1.1, over a socket that the script supplies. None can be opened."""

from http import HTTPStatus as _HTTPStatus
from http.client._connection import HTTP_PORT, HTTPS_PORT, HTTPConnection, HTTPSConnection
from http.client._errors import *
from http.client._errors import __all__ as _errors
from http.client._response import _MAXLINE, HTTPMessage, HTTPResponse, parse_headers

__all__ = ["HTTPResponse", "HTTPConnection", "HTTPSConnection", "responses", *_errors]

globals().update(_HTTPStatus.__members__)
responses = {status: status.phrase for status in _HTTPStatus}
