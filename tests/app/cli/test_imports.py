import subprocess
import sys

LATER = {"PIL", "charset_normalizer", "distributed", "markdown_it", "openpyxl", "rich", "xlsxwriter", "yaml"}
SHOW = "print(*{name.partition('.')[0] for name in sys.modules})"


def test_large_libraries_are_not_loaded_before_they_are_needed():
    code = f"import sys, app.cli.main; {SHOW}; import app.web.server; {SHOW}"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    command_line, server = (set(line.split()) for line in printed.splitlines())

    assert "fastapi" in server
    assert server & LATER == set()
    # Each process that plays bots' games imports the command line again.
    assert command_line & {"fastapi", "sqlalchemy"} == set()
