"""Which records may travel in each direction, and the check that each is what it says."""

import msgspec

from data_store.exposure import Exposure, Visit
from data_store.packets import format
from data_store.packets.files import Packet
from data_store.panel.handouts import Handout
from data_store.people import Person
from data_store.records.record import Body
from data_store.records.transfer import Line
from data_store.review.decisions import Comment, Decision
from data_store.review.flags import Flag
from data_store.review.overrides import Override
from data_store.review.reviews import OwnAnswer, Review
from data_store.review.withdrawals import Withdrawal
from data_store.sittings.sitting import Closing, Consent, Opened, Response, Sitting, Workings

OF_SITTING: tuple[type[Body], ...] = (Consent, Opened, Response, Workings, Closing)
WORK: tuple[type[Body], ...] = (Review, OwnAnswer, Flag, Override, Comment, Response, Closing)
"""What a person would be sorry not to have sent."""
BACK: tuple[type[Body], ...] = (*WORK, *OF_SITTING, Person, Exposure, Visit, Sitting)
OUT: tuple[type[Body], ...] = (Person, Handout, Sitting, Closing, Review, Flag, Decision, Comment, Withdrawal)


def records_of(packet: Packet) -> list[Line]:
    allowed = BACK if packet.manifest.direction == "back" else OUT
    decoders = {kind.KIND: msgspec.json.Decoder(kind) for kind in allowed}
    found: list[Line] = packet.lines(format.RECORDS, Line)
    for number, line in enumerate(found, 1):
        try:
            if line.kind not in decoders:
                raise ValueError(f"a packet cannot carry a record of the kind “{line.kind}”")
            if (text := line.text) is not None and decoders[line.kind].decode(text).subject != line.subject:
                raise ValueError("it is filed under the wrong subject")
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise packet.refused(f"record {number:,} is unsound: {error}") from error
    return found
