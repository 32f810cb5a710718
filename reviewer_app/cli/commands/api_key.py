import sys
from getpass import getpass
from typing import Annotated

import typer


def command(
    url: Annotated[str, typer.Argument(metavar="URL", help="openai, openrouter, or an endpoint's address.")],
    forget: Annotated[bool, typer.Option("--forget", help="Remove the key instead.")] = False,
) -> None:
    """Keep an endpoint's API key in the system keyring. It is asked for, or read from standard input."""
    from task_packs.harness.endpoints import ApiKey, address, forget_key, remember_key

    endpoint = address(url)
    if forget:
        forget_key(endpoint)
    else:
        secret = getpass(f"API key for {endpoint}: ") if sys.stdin.isatty() else sys.stdin.readline()
        remember_key(ApiKey(endpoint, secret.strip(), "standard input"))
    print(f"{'Forgot' if forget else 'Kept'} the key for {endpoint}")
