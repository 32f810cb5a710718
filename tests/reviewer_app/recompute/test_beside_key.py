from reviewer_app.recompute.beside_key import compare
from reviewer_app.recompute.books import books_in
from reviewer_app.recompute.estimates import Estimate
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry


def test_a_figure_is_rounded_once_so_that_the_words_agree_with_the_table():
    made = generate_entry(Draw(8, "RSV-03", 3, 0))
    book = books_in(made.instance)[0]
    estimate = Estimate("Chain ladder", [*book.latest[:-1], 40_544.503])
    assert "is 40,545 against" in compare(book, estimate, made.instance, made.key).text
