"""The key and certificate for `serve --tls`, which Evennia looks for in the data folder."""

import shlex
import ssl
from importlib.util import find_spec

from influence.cli.folder import DataFolder
from influence.errors import Refusal


def check(folder: DataFolder) -> None:
    """Given only one of the files, Evennia would overwrite it. Given bad ones, it would crash."""
    if find_spec("OpenSSL") is None:
        raise Refusal("--tls needs an extra. Install it: pip install 'evennia-influence[tls]'")
    key, certificate = folder.tls_key, folder.tls_certificate
    key.parent.mkdir(exist_ok=True)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except OSError as error:
        files = shlex.join(["-keyout", str(key), "-out", str(certificate)])
        raise Refusal(
            f"--tls needs a certificate in {certificate}, and its key, with no passphrase, in "
            f"{key}: {error.strerror}",
            hint="Put them there, as PEM files. To sign your own, run:\n"
            f"openssl req -x509 -newkey rsa:2048 -nodes -days 3650 -subj /CN=influence {files}",
        ) from None
