from data_store.benchmark.items import load_item
from data_store.benchmark.subjects import reaches
from data_store.people import introduce
from data_store.records.ledger import change
from data_store.review.flags import Flag, FlagKind, Severity
from tests.made import REVIEWER


def flag_item(workspace, n, note):
    item = load_item(workspace, n)
    about = {"item": item.id, "key_revision": item.key.revision, "reach": reaches(item.instance, item.key)[0]}
    introduce(workspace, REVIEWER)
    with change(workspace, REVIEWER.id, "Raise flag") as made:
        made.put(Flag(**about, kind=FlagKind.WRONG_KEY, severity=Severity.BLOCKS, note=note))
