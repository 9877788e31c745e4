"""Certificates for loopback, from the openssl program."""

from tests.system.support import check


def issue(folder, name, *flags, key="rsa:2048", authority=None):
    """Writes NAME.crt and NAME.key. Without an authority's name, it is its own."""
    if authority:
        flags += "-CA", f"{authority}.crt", "-CAkey", f"{authority}.key"
    check(
        *("openssl", "req", "-x509", "-nodes", "-newkey", key, "-subj", f"/CN={name}"),
        *("-addext", "subjectAltName=IP:127.0.0.1", *flags),
        *("-keyout", f"{name}.key", "-out", f"{name}.crt"),
        cwd=folder,
    )
