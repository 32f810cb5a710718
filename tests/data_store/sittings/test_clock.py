import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from data_store.sittings.clock import LONGEST_TICK, Clock

MOVES = st.lists(
    st.one_of(
        st.floats(0, LONGEST_TICK),
        st.floats(0, 1),
        st.floats(LONGEST_TICK + 1, 1e6),
        st.sampled_from(["pause", "resume", "reopened", "sent_to_excel"]),
    ),
    max_size=60,
)


def played(clock, moves):
    """Each move's number is the answer standing during it. The clock is stored and read back every time."""
    for number, move in enumerate(moves):
        after = getattr(clock, move)() if isinstance(move, str) else clock.tick(move, {"n": number})
        after = msgspec.json.decode(msgspec.json.encode(after), type=Clock)
        yield clock, move, after
        clock = after


@given(MOVES, st.booleans())
def test_time_used_is_the_sum_of_the_short_ticks_while_running(moves, hard_stop):
    running, worked = True, 0.0
    for before, move, after in played(Clock(12.0, hard_stop), moves):
        if isinstance(move, str):
            running = {"resume": True, "sent_to_excel": running}.get(move, False)
        elif running and move <= LONGEST_TICK:
            worked += move
        elif running:
            running = before.in_excel
        assert after.used == pytest.approx(min(worked, 12) if hard_stop else worked)


@given(MOVES)
def test_the_timed_answer_is_the_one_standing_at_the_limit_and_never_changes(moves):
    timed = None
    for number, (before, _, after) in enumerate(played(Clock(6.0), moves)):
        if before.used < 6 <= after.used:
            timed = {"n": number}
        assert after.timed == timed


@given(MOVES)
def test_every_sleep_and_reopening_is_logged(moves):
    for before, move, after in played(Clock(6.0), moves):
        slept = not isinstance(move, str) and move > LONGEST_TICK and not before.paused
        gaps = [sum(event.kind == "gap" for event in clock.events) for clock in (before, after)]
        assert gaps[1] - gaps[0] == (slept or move == "reopened")


def test_a_stop_interrupts_once_the_exhibits_are_in_excel_or_where_pausing_is_barred():
    rested = Clock(60.0).pause().tick(90, {}).resume()
    assert rested.events[0].seconds == 90
    assert not rested.sent_to_excel().interrupted(pausing=True)
    assert rested.sent_to_excel().pause().interrupted(pausing=True)
    assert rested.sent_to_excel().tick(600, {}).interrupted(pausing=True)
    assert not Clock(60.0).reopened().interrupted(pausing=True)
    assert Clock(60.0).reopened().interrupted(pausing=False)


def test_the_warning_comes_in_the_last_tenth_or_the_last_minute():
    assert [Clock(1200.0, used=used).near_end for used in (1079, 1080)] == [False, True]
    assert [Clock(300.0, used=used).near_end for used in (239, 240)] == [False, True]
