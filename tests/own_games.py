"""Games as `tefuda new-game` writes them, to be changed as their authors would."""

from app.authoring.scaffold import write_game


class OwnGame:
    def __init__(self, folder, id="my-game"):
        write_game(id, folder)
        self.id, self.folder = id, folder
        self.package = folder / f"tefuda_{id.replace('-', '_')}"

    def edit(self, name, old, new):
        """Replace text that a file has once, and return the place of the change as `file:line`."""
        file = self.package / name
        text = file.read_text("utf-8")
        assert text.count(old) == 1, f"{name} has {old!r} {text.count(old)} times"
        file.write_text(text.replace(old, new), "utf-8")
        return f"{file}:{text[: text.index(old)].count(chr(10)) + 1}"
