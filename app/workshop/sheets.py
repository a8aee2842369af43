from app.workshop.readers.sheets import Finding, Reading, read_sheet

__all__ = ["Finding", "Reading", "read_sheet"]
