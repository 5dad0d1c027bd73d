"""xlsx files, sound and otherwise."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook


def workbook(rows, **more_sheets):
    book, file = Workbook(), BytesIO()
    for title, each in {"Sheet": rows, **more_sheets}.items():
        sheet = book[title] if title in book else book.create_sheet(title)
        for row in each:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def with_part(data, name, content):
    """The workbook with that file in its archive added or replaced."""
    file = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for each, part in (
            {each: old.read(each) for each in old.namelist()} | {name: content}
        ).items():
            new.writestr(each, part)
    return file.getvalue()


def with_rows(xml, prologue=""):
    """A workbook whose sheet holds exactly that XML."""
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'{prologue}<worksheet xmlns="{space}"><sheetData>{xml}</sheetData></worksheet>'
    return with_part(workbook([]), "xl/worksheets/sheet1.xml", sheet)
