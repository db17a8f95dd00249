"""The errors of FTP. No client can be made: the sandbox has no network."""

from ssl import SSLError

import _refusals

__all__ = ["FTP", "FTP_TLS", "all_errors", "error_perm", "error_proto", "error_reply", "error_temp"]

FTP_PORT = 21


class Error(Exception):
    pass


class error_perm(Error):
    pass


class error_proto(Error):
    pass


class error_reply(Error):
    pass


class error_temp(Error):
    pass


all_errors = Error, OSError, EOFError, SSLError


@_refusals.methods(
    _refusals.NETWORK,
    """__init__ __enter__ __exit__ abort close connect cwd delete dir getwelcome login mkd mlsd nlst ntransfercmd pwd
    quit rename retrbinary retrlines rmd sendcmd set_debuglevel set_pasv size storbinary storlines
    transfercmd voidcmd""",
)
class FTP:
    """A class to derive from, to mock and to annotate with."""

    port = FTP_PORT


@_refusals.methods(_refusals.NETWORK, "auth ccc prot_c prot_p")
class FTP_TLS(FTP):
    pass
