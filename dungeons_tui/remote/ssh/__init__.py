"""The SSH server, which runs one app for each connection in the host's process."""

import warnings

with warnings.catch_warnings():  # it names ciphers that `cryptography` has deprecated
    warnings.simplefilter("ignore")
    import asyncssh  # noqa: F401
