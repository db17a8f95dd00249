"""The cookies that a client keeps, and the rules for which it takes and returns."""

from http.cookiejar._files import FileCookieJar, LoadError, LWPCookieJar, MozillaCookieJar
from http.cookiejar._jar import Cookie, CookieJar
from http.cookiejar._policy import (
    CookiePolicy,
    DefaultCookiePolicy,
    domain_match,
    eff_request_host,
    escape_path,
    is_HDN,
    is_third_party,
    reach,
    request_host,
    request_path,
    request_port,
    user_domain_match,
)
from http.cookiejar._syntax import (
    http2time,
    iso2time,
    join_header_words,
    parse_ns_headers,
    split_header_words,
    time2isoz,
    time2netscape,
)

__all__ = [
    "Cookie",
    "CookieJar",
    "CookiePolicy",
    "DefaultCookiePolicy",
    "FileCookieJar",
    "LWPCookieJar",
    "LoadError",
    "MozillaCookieJar",
]
