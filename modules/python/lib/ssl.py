"""The constants, errors and settings of TLS. Nothing can be wrapped: the sandbox has no network."""

from __future__ import annotations

import operator
import os
from collections import namedtuple
from enum import Enum, IntEnum, IntFlag
from socket import socket

import _refusals
from _constants import ssl as _facts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_SSLMethod = _refusals.export(globals(), IntEnum, "_SSLMethod", _facts._SSLMethod)
AlertDescription = _refusals.export(globals(), IntEnum, "AlertDescription", _facts.AlertDescription)
Options = _refusals.export(globals(), IntFlag, "Options", _facts.Options)
SSLErrorNumber = _refusals.export(globals(), IntEnum, "SSLErrorNumber", _facts.SSLErrorNumber)
VerifyFlags = _refusals.export(globals(), IntFlag, "VerifyFlags", _facts.VerifyFlags)
VerifyMode = _refusals.export(globals(), IntEnum, "VerifyMode", _facts.VerifyMode)
TLSVersion = _refusals.export({"__name__": __name__}, IntEnum, "TLSVersion", _facts.TLSVersion)
PROTOCOL_SSLv23 = _SSLMethod.PROTOCOL_TLS
globals().update(_refusals.functions(__name__, _refusals.NETWORK, "create_connection get_server_certificate"))
globals().update(
    _refusals.functions(__name__, _refusals.OPENSSL, "RAND_add RAND_bytes RAND_status get_default_verify_paths")
)

# These name the interface that the constants are from. Packages test them as they are imported.
OPENSSL_VERSION = "OpenSSL 3.0.0 (its constants only: gopy has no TLS)"
OPENSSL_VERSION_INFO = (3, 0, 0, 0, 0)
OPENSSL_VERSION_NUMBER = 0x30000000
HAS_ALPN = HAS_ECDH = HAS_NEVER_CHECK_COMMON_NAME = HAS_SNI = HAS_TLSv1_2 = HAS_TLSv1_3 = True
HAS_NPN = HAS_PSK = HAS_SSLv2 = HAS_SSLv3 = HAS_TLSv1 = HAS_TLSv1_1 = False
CHANNEL_BINDING_TYPES = ["tls-unique"]
PEM_HEADER = "-----BEGIN CERTIFICATE-----"
PEM_FOOTER = "-----END CERTIFICATE-----"
socket_error = OSError
DefaultVerifyPaths = namedtuple(
    "DefaultVerifyPaths", "cafile capath openssl_cafile_env openssl_cafile openssl_capath_env openssl_capath"
)
_ASN1Object = namedtuple("_ASN1Object", "nid shortname longname oid")


class Purpose(_ASN1Object, Enum):
    SERVER_AUTH = 129, "serverAuth", "TLS Web Server Authentication", "1.3.6.1.5.5.7.3.1"
    CLIENT_AUTH = 130, "clientAuth", "TLS Web Client Authentication", "1.3.6.1.5.5.7.3.2"


class SSLError(OSError):
    def __str__(self) -> str:
        return self.strerror if isinstance(self.strerror, str) else str(self.args)


class SSLZeroReturnError(SSLError):
    pass


class SSLWantReadError(SSLError):
    pass


class SSLWantWriteError(SSLError):
    pass


class SSLSyscallError(SSLError):
    pass


class SSLEOFError(SSLError):
    pass


class SSLCertVerificationError(SSLError, ValueError):
    pass


CertificateError = SSLCertVerificationError
_CONNECTION = """__init__ cipher compression do_handshake get_channel_binding get_unverified_chain get_verified_chain
getpeercert pending read selected_alpn_protocol shared_ciphers unwrap verify_client_post_handshake version write"""


@_refusals.methods(_refusals.NETWORK, _CONNECTION)
class SSLSocket(socket):
    """TLS over a socket."""


@_refusals.methods(_refusals.OPENSSL, _CONNECTION)
class SSLObject:
    """TLS over buffers."""


@_refusals.methods(_refusals.OPENSSL, "__init__")
class SSLSession:
    """What resumes a connection."""


@_refusals.methods(_refusals.OPENSSL, "__init__ read write write_eof")
class MemoryBIO:
    """The buffer of an SSLObject."""


class _Setting:
    """An attribute of a context, which holds a member of an enum."""

    def __init__(self, kind: Any, default: int) -> None:
        self.kind, self.default = kind, default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, context: Any, owner: Any = None) -> Any:
        return self if context is None else vars(context).get(self.name, self.default)

    def __set__(self, context: Any, value: int) -> None:
        number = operator.index(value)
        if self.kind is TLSVersion and number not in TLSVersion:
            raise ValueError(f"Unsupported TLS/SSL version {number:#x}")
        vars(context)[self.name] = self.kind(number)


@_refusals.methods(_refusals.NETWORK, "wrap_socket")
@_refusals.methods(
    _refusals.OPENSSL,
    """cert_store_stats get_ca_certs get_ciphers load_cert_chain load_dh_params session_stats set_ecdh_curve
    set_psk_client_callback set_psk_server_callback wrap_bio""",
)
class SSLContext:
    """Settings for connections, which clients make before they need one. Certificates and ciphers are not decoded."""

    sslsocket_class, sslobject_class = SSLSocket, SSLObject
    protocol = property(lambda self: self._protocol)
    minimum_version = _Setting(TLSVersion, TLSVersion.TLSv1_2)
    maximum_version = _Setting(TLSVersion, TLSVersion.MAXIMUM_SUPPORTED)
    options = _Setting(
        Options,
        Options.OP_ALL
        | Options.OP_NO_SSLv3
        | Options.OP_NO_COMPRESSION
        | Options.OP_CIPHER_SERVER_PREFERENCE
        | Options.OP_ENABLE_MIDDLEBOX_COMPAT,
    )
    verify_flags = _Setting(VerifyFlags, VerifyFlags.VERIFY_X509_TRUSTED_FIRST)
    hostname_checks_common_name, post_handshake_auth, num_tickets = True, False, 2
    keylog_filename = sni_callback = None

    def __new__(cls, protocol: int = PROTOCOL_SSLv23, *args: Any, **kwargs: Any) -> SSLContext:
        if protocol not in _SSLMethod:
            raise ValueError(f"invalid or unsupported protocol version {protocol}")
        self = super().__new__(cls)
        self._protocol, self._verify_mode = _SSLMethod(protocol), VerifyMode.CERT_NONE
        self.check_hostname = protocol == _SSLMethod.PROTOCOL_TLS_CLIENT
        return self

    @property
    def check_hostname(self) -> bool:
        return self._check_hostname

    @check_hostname.setter
    def check_hostname(self, value: bool) -> None:
        self._check_hostname = bool(value)
        if value and not self._verify_mode:
            self._verify_mode = VerifyMode.CERT_REQUIRED

    @property
    def verify_mode(self) -> int:
        return self._verify_mode

    @verify_mode.setter
    def verify_mode(self, value: int) -> None:
        if value not in VerifyMode:
            raise ValueError("invalid value for verify_mode")
        if self._check_hostname and not value:
            raise ValueError("Cannot set verify_mode to CERT_NONE when check_hostname is enabled.")
        self._verify_mode = VerifyMode(value)

    def load_verify_locations(self, cafile: Any = None, capath: Any = None, cadata: Any = None) -> None:
        if cafile is None and capath is None and cadata is None:
            raise TypeError("cafile, capath and cadata cannot be all omitted")
        if cadata is not None and not isinstance(cadata, str):
            _refusals.refuse("reading a DER certificate", _refusals.OPENSSL)
        if cadata == "":
            raise ValueError("Empty certificate data")
        if cadata is not None and PEM_HEADER not in cadata:
            raise SSLError(0, "no start line: cadata does not contain a certificate")
        if cafile is not None:
            with open(os.fspath(cafile), "rb") as file:
                if not any(line.rstrip().endswith((b"CERTIFICATE-----", b"CRL-----")) for line in file):
                    raise SSLError(136, "[X509: NO_CERTIFICATE_OR_CRL_FOUND] no certificate or crl found")

    def load_default_certs(self, purpose: Purpose = Purpose.SERVER_AUTH) -> None:
        if not isinstance(purpose, _ASN1Object):
            raise TypeError(purpose)

    def set_default_verify_paths(self) -> None:
        """The sandbox has no store of certificates to add."""

    def set_ciphers(self, cipherlist: str, /) -> None:
        self._ciphers = cipherlist

    def set_alpn_protocols(self, alpn_protocols: Iterable[str]) -> None:
        self._protocols = list(alpn_protocols)

    def set_servername_callback(self, server_name_callback: Any) -> None:
        self.sni_callback = server_name_callback


def create_default_context(
    purpose: Purpose = Purpose.SERVER_AUTH, *, cafile: Any = None, capath: Any = None, cadata: Any = None
) -> SSLContext:
    if not isinstance(purpose, _ASN1Object):
        raise TypeError(purpose)
    context = SSLContext(_SSLMethod["PROTOCOL_TLS_CLIENT" if purpose == Purpose.SERVER_AUTH else "PROTOCOL_TLS_SERVER"])
    context.verify_flags |= VerifyFlags.VERIFY_X509_PARTIAL_CHAIN | VerifyFlags.VERIFY_X509_STRICT
    if cafile or capath or cadata:
        context.load_verify_locations(cafile, capath, cadata)
    return context


def _create_unverified_context() -> SSLContext:
    context = SSLContext(_SSLMethod.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, VerifyMode.CERT_NONE
    return context


_create_default_https_context = create_default_context


def get_protocol_name(protocol_code: int) -> str:
    return _SSLMethod(protocol_code).name if protocol_code in _SSLMethod else "<unknown>"


def cert_time_to_seconds(cert_time: str) -> int:
    import calendar
    import time

    form = "%b %d %H:%M:%S %Y GMT"
    if cert_time[:3].title() not in calendar.month_abbr[1:]:
        raise ValueError(f'time data {cert_time!r} does not match format "{form}"')
    return calendar.timegm(time.strptime(cert_time, form))


def DER_cert_to_PEM_cert(der_cert_bytes: bytes) -> str:
    import base64

    text = base64.b64encode(der_cert_bytes).decode()
    return "\n".join([PEM_HEADER, *(text[at : at + 64] for at in range(0, len(text), 64)), PEM_FOOTER, ""])


def PEM_cert_to_DER_cert(pem_cert_string: str) -> bytes:
    import base64

    if not pem_cert_string.startswith(PEM_HEADER):
        raise ValueError(f"Invalid PEM encoding; must start with {PEM_HEADER}")
    body, footer, rest = pem_cert_string.removeprefix(PEM_HEADER).rpartition(PEM_FOOTER)
    if not footer or rest.strip():
        raise ValueError(f"Invalid PEM encoding; must end with {PEM_FOOTER}")
    return base64.b64decode(body)
