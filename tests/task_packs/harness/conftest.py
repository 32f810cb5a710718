from tests.task_packs.harness.fixtures import endpoint, own_keys, sandbox, warm  # noqa: F401
