"""The macro-free workbooks, and the code that builds them: `python -m workbook_templates`."""
