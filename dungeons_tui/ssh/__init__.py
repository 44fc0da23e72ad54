"""The SSH server: one Textual app for each connection, all in the host's process."""

import warnings

with warnings.catch_warnings():  # it names ciphers that `cryptography` has deprecated
    warnings.simplefilter("ignore")
    import asyncssh  # noqa: F401
