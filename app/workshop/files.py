from app.workshop.readers.files import Grid, read_file, read_grids

__all__ = ["Grid", "read_file", "read_grids"]
