from task_packs.model.exhibits import Column, Table
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from widgets.exhibits.table_card import TableCard


def shown(qtbot, exhibit, others=(), *, diagnostics=True):
    card = TableCard(diagnostics=diagnostics)
    qtbot.addWidget(card)
    card.show_exhibit(exhibit, others)
    card.resize(600, 600)
    with qtbot.waitExposed(card):
        card.show()
    return card


def test_a_short_table_without_a_note_shows_its_last_row(qtbot):
    card = shown(qtbot, Table("t", "Trends", (Column("series", "Series"),), (("Frequency",), ("Severity",))))
    last = card.table.visualRect(card.table.rows.index(1, 0))
    assert last.bottom() <= card.table.viewport().height()


def test_a_reviewer_steps_through_a_segments_views_and_a_sitter_has_none(qtbot):
    exhibits = generate_entry(Draw(1, "RSV-01", 2, 0)).instance.exhibits
    paid, reported, *_ = exhibits[-6:]
    card = shown(qtbot, paid, exhibits)
    first_cells = {}
    for view in card.choices():
        first_cells[view] = card.table.rows.table.rows[0][1]
        card.next_choice()
    assert list(first_cells) == [
        "Values",
        "Link ratios",
        "Incremental",
        "Paid to reported",
        "Average case reserve",
        "Paid per closure",
        "Closure rates",
    ]
    assert first_cells["Paid to reported"] == paid.values[0][0] / reported.values[0][0]
    assert shown(qtbot, paid, exhibits, diagnostics=False).choices() == []
