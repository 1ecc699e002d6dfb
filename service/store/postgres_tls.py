"""Certificates for libpq, which looks for them only in a home folder that a service may lack."""

import os
import ssl
import sys
from pathlib import Path
from typing import Any

import certifi
from psycopg.pq import Conninfo


def with_certificates(parameters: dict[str, Any]) -> dict[str, Any]:
    """Whatever the URL, libpq's variables or the home folder provide is still used."""
    asked = _from_the_environment() | parameters
    if "service" in asked:  # Its file may name certificates, and ours would override them.
        return parameters
    found = {}
    if not asked.get("sslcert") and not _is_at_home("postgresql.crt"):
        # libpq gives up on TLS altogether if it is forbidden to look.
        found["sslcertmode"] = asked.get("sslcertmode") or "disable"
    root = asked.get("sslrootcert")
    wants_the_systems = root == "system" or not (root or _is_at_home("root.crt"))
    mode = asked.get("sslmode", "verify-full" if root == "system" else "prefer")
    if wants_the_systems and mode == "verify-full":
        found["sslmode"] = mode
        # psycopg brings its own OpenSSL, which doesn't know where this system keeps them.
        found["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()
    return parameters | found


def with_advice(complaint: str) -> str:
    if "certificate verify failed" in complaint:
        complaint += ". Either it has expired, or its authority is not trusted here"
    elif "root certificate file" not in complaint:
        return complaint
    return f"{complaint}. Name the authority's certificate in the URL, with sslrootcert=FILE"


def _from_the_environment() -> dict[str, str]:
    variables = {each.keyword: each.envvar for each in Conninfo.get_defaults() if each.envvar}
    values = {name.decode(): os.getenv(variable.decode()) for name, variable in variables.items()}
    return {name: value for name, value in values.items() if value}


def _is_at_home(name: str) -> bool:
    folder = "~/AppData/Roaming/postgresql" if sys.platform == "win32" else "~/.postgresql"
    return os.access(Path(os.path.expanduser(folder), name), os.F_OK)  # noqa: PTH111 (never raises)
