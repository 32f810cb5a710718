"""The formats that flags are exported in, by suffix."""

FORMATS = {
    ".xlsx": "Excel workbook",
    ".html": "Web page",
    ".md": "Markdown, for an issue tracker",
    ".csv": "CSV",
    ".jsonl": "JSON Lines, for programs",
}
PACK = ".zip"
