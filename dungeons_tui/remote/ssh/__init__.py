"""Lets people join a table over SSH."""

import warnings

with warnings.catch_warnings():  # it names ciphers that `cryptography` has deprecated
    warnings.simplefilter("ignore")
    import asyncssh  # noqa: F401
