"""A second workspace format, to exercise migration while the product has only one."""

from data_store import migrations

SCRIPT = """
ALTER TABLE item_row ADD COLUMN shout TEXT;
UPDATE item_row SET shout = upper(name);
CREATE TABLE filler AS
    WITH RECURSIVE counter (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 20000)
    SELECT n, zeroblob(200) FROM counter;
UPDATE content SET source = source;
"""


def add_format(folder, set_attribute=setattr, script=SCRIPT):
    (path := folder / "next.sql").write_text(script, encoding="utf-8")
    set_attribute(migrations, "SCRIPTS", [*migrations.SCRIPTS, path])
    set_attribute(migrations, "FORMAT", migrations.FORMAT + 1)
