import threading
import time

import msgspec
import pytest

from task_packs.harness.client import Client
from task_packs.harness.endpoints import NAMED, ApiKey, address, find_key, forget_key, remember_key
from task_packs.harness.settings import Model, Prices, Terms
from task_packs.model.attempts import Ending, Usage
from task_packs.model.errors import Cancelled, UserError
from tests.task_packs.harness.endpoint import USAGE, Raw, fails, says, serving
from tests.task_packs.harness.fixtures import ANSWER, attempt_at, item, run_on

SECRET = "sk-test-0123456789"
ITEMS = [item(f"q{number}") for number in range(12)]
TROUBLES = {
    "429": fails(429),
    "402 to be waited out": fails(402, headers={"Retry-After": "0.001"}),
    "500": fails(500),
    "gateway page": Raw(b"<html>Bad gateway</html>", 502, {"retry-after-ms": "1"}),
    "not JSON": Raw(b"<html>Sign in</html>"),
    "cut-off JSON": Raw(b'{"choices": [{"message": {"con'),
    "wrong shape": Raw({"choices": "none"}),
    "empty choices": Raw({"choices": []}),
    "null choices": Raw({"choices": None}),
    "error in a 200": Raw({"error": {"code": 502, "message": "Provider down"}}),
    "error part-way": says("So the", "error", usage=None),
}


@pytest.mark.parametrize("trouble", TROUBLES.values(), ids=TROUBLES)
def test_trouble_is_retried_and_if_it_lasts_the_attempt_is_not_completed(endpoint, trouble):
    recovered = attempt_at(endpoint, trouble, trouble, says(ANSWER))
    assert (recovered.answer, recovered.usage.tokens) == (ANSWER, 120)
    failed = attempt_at(endpoint, trouble)
    assert (failed.ending, failed.usage.cost, len(endpoint.requests)) == (Ending.NOT_COMPLETED, None, 6)
    assert failed.ending_detail and failed.id != recovered.id


def test_retry_after_is_waited_for(endpoint):
    times = []
    replies = [fails(429, headers={"Retry-After": "1"}), says(ANSWER)]
    attempt = attempt_at(endpoint, lambda _: times.append(time.monotonic()) or replies.pop(0))
    # The package's own first wait is at most half a second.
    assert attempt.answer == ANSWER and times[1] - times[0] >= 0.99


@pytest.mark.parametrize("trickle", [b"", b" "])
def test_a_time_out_is_not_completed(endpoint, trickle):
    attempt = attempt_at(endpoint, Raw(trickle, stalls=True), terms={"timeout": 0.2, "retries": 0})
    assert attempt.ending is Ending.NOT_COMPLETED and "0.2 seconds" in attempt.ending_detail


def test_a_connection_dropped_in_mid_reply_is_not_completed(endpoint):
    dropped = Raw(b'{"choi', headers={"content-length": "500"})
    attempt = attempt_at(endpoint, says("315"), dropped, terms={"retries": 0})
    assert (attempt.ending, attempt.usage.tokens) == (Ending.NOT_COMPLETED, 120)


def test_a_lasting_outage_stops_the_run(endpoint):
    endpoint.script = [fails(500)]
    run, kept = run_on(endpoint, ITEMS, terms={"retries": 0})
    assert len(kept) == 8 and "in a row" in run.client.failure


@pytest.mark.parametrize(
    "reply",
    [
        Raw({"error": {"code": 402, "message": "no"}}, 402),
        fails(429, code="insufficient_quota"),
        fails(429, code="project_spend_limit_exceeded", type="insufficient_quota"),
        fails(429, code="credit_balance_exhausted"),
    ],
)
def test_used_up_credit_stops_the_run(endpoint, reply):
    endpoint.script = [says(ANSWER), reply]
    run, kept = run_on(endpoint, ITEMS)
    assert [attempt.ending for attempt in kept] == [Ending.FINISHED, Ending.NOT_COMPLETED]
    assert "credit" in run.client.failure


@pytest.mark.parametrize("status", [400, 401, 403, 404, 422])
def test_a_mistake_in_the_set_up_stops_the_run_and_records_nothing(endpoint, status):
    endpoint.script = [fails(status)]
    run, kept = run_on(endpoint, ITEMS)
    assert (kept, len(endpoint.requests)) == ([], 1) and str(status) in run.client.failure


def test_an_item_too_long_for_the_model_stops_at_a_limit_and_the_run_goes_on(endpoint):
    endpoint.script = [says(ANSWER), fails(400, code="context_length_exceeded"), says(ANSWER)]
    endings = [attempt.ending for attempt in run_on(endpoint, ITEMS[:3])[1]]
    assert endings == [Ending.FINISHED, Ending.LIMIT, Ending.FINISHED]


def test_the_newer_name_for_the_token_cap_is_used_where_the_older_is_refused(endpoint):
    refusal = fails(400, code="unsupported_parameter", param="max_tokens")
    assert attempt_at(endpoint, refusal, says(ANSWER)).answer == ANSWER
    assert (
        endpoint.requests[1]["max_completion_tokens"] == 16_000 and "max_tokens" not in endpoint.requests[1]
    )


def test_only_the_options_that_were_set_are_sent(endpoint):
    attempt_at(endpoint, says(ANSWER))
    attempt_at(endpoint, says(ANSWER), model={"effort": "high", "temperature": 0})
    pinned = attempt_at(endpoint, says(ANSWER), model={"effort": "low", "provider": "acme"})
    plain, effort, routed = endpoint.requests
    assert plain.keys() == {"model", "messages", "max_tokens"}
    assert (effort["reasoning_effort"], effort["temperature"]) == ("high", 0)
    assert routed["provider"] == {"order": ["acme"], "allow_fallbacks": False, "require_parameters": True}
    assert routed["reasoning"] == {"effort": "low"}
    assert pinned.taker.harness["Provider"] == "acme" and pinned.metadata["Served by"] == "m-2027"


@pytest.mark.parametrize(
    ("usage", "prices", "expected"),
    [
        (USAGE, None, Usage(None, 100, 20)),
        (USAGE, Prices(2, 10), Usage(None, 100, 20, None, 0.0004)),
        (USAGE | {"cost": 0.5}, Prices(2, 10), Usage(None, 100, 20, None, 0.5)),
        (
            USAGE | {"completion_tokens_details": {"reasoning_tokens": 15}},
            Prices(2, 10),
            Usage(None, 100, 20, 15, 0.0004),
        ),
        (
            USAGE | {"cost": 0.25, "is_byok": True, "cost_details": {"upstream_inference_cost": 5}},
            None,
            Usage(None, 100, 20, None, 5.25),
        ),
        (USAGE | {"cost": 0, "is_byok": True}, None, Usage(None, 100, 20)),
        (USAGE | {"total_tokens": 200}, Prices(2, 10), Usage(None, 100, 100, None, 0.0012)),
        (None, Prices(2, 10), Usage()),
        ({"prompt_tokens": 0, "completion_tokens": 0}, Prices(2, 10), Usage()),
    ],
)
def test_cost_is_as_billed_else_from_prices_else_unknown(endpoint, usage, prices, expected):
    used = attempt_at(endpoint, says(ANSWER, usage=usage), terms={"prices": prices}).usage
    assert msgspec.structs.replace(used, seconds=None) == expected and used.seconds > 0


def test_one_unpriced_reply_makes_the_attempts_cost_unknown(endpoint):
    assert attempt_at(endpoint, says("315", usage=USAGE | {"cost": 1}), says(ANSWER)).usage.cost is None


def test_an_empty_reply_that_was_billed_is_counted(endpoint):
    billed = USAGE | {"cost": 1}
    assert (
        attempt_at(endpoint, Raw({"choices": [], "usage": billed}), says(ANSWER, usage=billed)).usage.cost
        == 2
    )


def test_the_spending_cap_stops_the_run_and_is_not_a_wrong_answer(endpoint):
    billed = USAGE | {"cost": 1}
    endpoint.script = [says(ANSWER, usage=billed), says("315", usage=billed)]
    run, kept = run_on(endpoint, ITEMS, terms={"spend": 2})
    assert [(a.ending, a.usage.cost) for a in kept] == [(Ending.FINISHED, 1), (Ending.NOT_COMPLETED, 1)]
    assert len(endpoint.requests) == 2 and "cap of $2.00" in run.client.halt


def test_a_cap_that_cannot_be_kept_stops_the_run(endpoint):
    endpoint.script = [says(ANSWER)]
    run, kept = run_on(endpoint, ITEMS, terms={"spend": 2})
    assert len(kept) == 1 and "Give the prices" in run.client.failure


def test_attempts_run_side_by_side(endpoint):
    together = threading.Barrier(4, timeout=20)
    endpoint.script = [lambda _: (together.wait(), says(ANSWER))[1]]
    kept = run_on(endpoint, ITEMS, terms={"concurrency": 4, "retries": 0})[1]
    assert [attempt.answer for attempt in kept] == [ANSWER] * 12 and len({a.id for a in kept}) == 12


def test_cancelling_does_not_wait_for_the_endpoint(endpoint):
    def progress(*_):
        if endpoint.requests:
            raise Cancelled

    endpoint.script = [Raw(stalls=True)]
    with pytest.raises(Cancelled):
        run_on(endpoint, ITEMS, progress=progress)
    assert len(endpoint.requests) == 1


def test_openais_variables_never_reach_another_endpoint(endpoint, monkeypatch):
    for name in (
        "OPENAI_API_KEY",
        "OPENAI_ADMIN_KEY",
        "OPENAI_ORG_ID",
        "OPENAI_PROJECT_ID",
        "OPENROUTER_API_KEY",
    ):
        monkeypatch.setenv(name, SECRET)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Token: {SECRET}\nAuthorization: Bearer {SECRET}")
    attempt_at(endpoint, says(ANSWER), key=find_key(endpoint.url))
    assert SECRET not in str(endpoint.headers) and "authorization" not in endpoint.headers[0]


def test_a_key_is_found_only_for_its_own_endpoint(endpoint, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", SECRET)
    assert find_key(NAMED["OpenAI"]).secret == SECRET and find_key(NAMED["OpenRouter"]) is None
    monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url + "/")
    assert find_key(endpoint.url).secret == SECRET and find_key(NAMED["OpenAI"]) is None
    other = endpoint.url + "/other"
    remember_key(ApiKey(other, "kept-for-the-other", "the dialog"))
    assert find_key(other).secret == "kept-for-the-other" and find_key(other + "/v2") is None
    with pytest.raises(UserError, match="goes nowhere else"):
        Client(Model(name="m", endpoint=endpoint.url), Terms(), find_key(other))
    forget_key(other)
    assert find_key(other) is None


def test_a_key_that_is_quoted_back_is_not_recorded(endpoint):
    key = ApiKey(endpoint.url, SECRET, "a test")
    endpoint.script = [says(f"Your key is {SECRET}"), fails(500, f"Bad key {SECRET}")]
    run, kept = run_on(endpoint, ITEMS, key=key, terms={"retries": 0})
    assert endpoint.headers[0]["authorization"] == f"Bearer {SECRET}"
    assert SECRET not in f"{kept} {run.client.failure} {key}" and "[API key]" in kept[0].ending_detail


def test_a_redirect_is_not_followed(endpoint):
    with serving() as elsewhere:
        elsewhere.script = [says(ANSWER)]
        endpoint.script = [Raw(status=307, headers={"location": f"{elsewhere.url}/chat/completions"})]
        run, kept = run_on(endpoint, ITEMS, key=ApiKey(endpoint.url, SECRET, "a test"))
        assert (kept, elsewhere.requests) == ([], []) and "307" in run.client.failure


def test_a_key_does_not_cross_the_network_in_clear():
    with pytest.raises(UserError, match="unencrypted"):
        ApiKey("http://models.example/v1", SECRET, "a test")


@pytest.mark.parametrize(
    "typed", [" openai ", "HTTPS://API.openai.com:443/v1/", "https://api.openai.com/v1/chat/completions"]
)
def test_an_address_has_one_spelling(typed):
    assert address(typed) == NAMED["OpenAI"]


@pytest.mark.parametrize(
    "typed",
    [
        SECRET,
        "localhost:8000",
        f"https://me:{SECRET}@a.example",
        f"https://a.example?key={SECRET}",
        "http://[",
        "",
    ],
)
def test_a_bad_address_is_refused_and_not_repeated(typed):
    with pytest.raises(UserError) as refusal:
        address(typed)
    assert SECRET not in str(refusal.value)
