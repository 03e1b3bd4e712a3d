"""The Excel add-in.

Only `udfs` and `server` import xlwings. On Windows, a process that has imported it ends every Excel that
shows no workbook when it exits, so the commands just read xlwings' files.
"""
