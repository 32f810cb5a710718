"""Endpoints' addresses, and the API key that belongs to each."""

import ipaddress
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from task_packs.model.errors import UserError

NAMED = {"OpenAI": "https://api.openai.com/v1", "OpenRouter": "https://openrouter.ai/api/v1"}
_KEYRING_SERVICE = "Fairmark"


@dataclass(frozen=True)
class ApiKey:
    endpoint: str
    """The only address that it may be sent to."""
    secret: str = field(repr=False)
    source: str

    def __post_init__(self) -> None:
        if not re.fullmatch("[!-~]+", self.secret):
            raise UserError(f"The API key from {self.source} is empty, or has a space or a stray character.")
        if self.endpoint.startswith("http:") and not is_local(self.endpoint):
            raise UserError(
                f"An API key would cross the network to {host_of(self.endpoint)} unencrypted. "
                "Use an https address, or a tunnel to this computer."
            )


def address(typed: str) -> str:
    """One spelling for each endpoint, since keys and takers are filed under it."""
    text = typed.strip()
    text = next((url for name, url in NAMED.items() if name.lower() == text.lower()), text)
    try:
        parts = urlsplit(text)
        host, port = parts.hostname, parts.port
    except ValueError:
        host = None
    # What was typed is not repeated, in case it was a key.
    if not host or parts.scheme not in ("http", "https") or " " in text or not text.isprintable():
        raise UserError(
            "The endpoint must be OpenAI, OpenRouter, or an address that starts with http:// or https://, "
            "such as http://localhost:8000/v1."
        )
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise UserError("The address is recorded with attempts, so it may hold no password, key or query.")
    usual_port = port == {"http": 80, "https": 443}[parts.scheme]
    place = parts.netloc.lower().rpartition(":")[0] if usual_port else parts.netloc.lower()
    return f"{parts.scheme}://{place}{parts.path.rstrip('/').removesuffix('/chat/completions')}"


def host_of(endpoint: str) -> str:
    return urlsplit(endpoint).netloc


def is_local(endpoint: str) -> bool:
    host = urlsplit(endpoint).hostname or ""
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def find_key(endpoint: str, variable: str = "") -> ApiKey | None:
    """From the variable that the user names, else one that is meant for this endpoint, else the keyring."""
    if variable and not os.environ.get(variable, "").strip():
        raise UserError("The environment variable named for the API key is not set.")
    meant_for = {
        "OPENAI_API_KEY": os.environ.get("OPENAI_BASE_URL") or NAMED["OpenAI"],
        "OPENROUTER_API_KEY": NAMED["OpenRouter"],
    }
    for name, url in ({variable: endpoint} if variable else meant_for).items():
        if (secret := os.environ.get(name, "").strip()) and _is_address(url, endpoint):
            return ApiKey(endpoint, secret, f"the variable {name}")
    import keyring

    with suppress(keyring.errors.KeyringError):
        if stored := keyring.get_password(_KEYRING_SERVICE, endpoint):
            return ApiKey(endpoint, stored, "the system keyring")
    return None


def require_key(endpoint: str, key: ApiKey | None) -> None:
    """Only a server of the user's own may want none."""
    if key and key.endpoint != endpoint:
        raise UserError(f"That API key was given for {key.endpoint}, and goes nowhere else.")
    if key is None and endpoint in NAMED.values():
        raise UserError(f"There is no API key for {endpoint}, in the environment or the keyring.")


def _is_address(typed: str, endpoint: str) -> bool:
    with suppress(UserError):
        return address(typed) == endpoint
    return False


def remember_key(key: ApiKey) -> None:
    import keyring

    try:
        keyring.set_password(_KEYRING_SERVICE, key.endpoint, key.secret)
    except keyring.errors.KeyringError:
        raise UserError(
            "The system keyring is missing or locked, so the API key was not kept. "
            "Give it in an environment variable instead."
        ) from None


def forget_key(endpoint: str) -> None:
    import keyring

    try:
        keyring.delete_password(_KEYRING_SERVICE, endpoint)
    except keyring.errors.KeyringError:
        raise UserError(f"The system keyring has no key for {endpoint}, or is locked.") from None
