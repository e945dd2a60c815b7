"""Lists of records that are changed in place, for a machine that looks at its state seldom.

Compiled code reads the first three parts as it reads `Records`. The last finds a row at once.
"""

from typing import Any, NoReturn

from rulepress.language.runtime import no_record, short
from rulepress.language.values import Records

#: The serials, the rows, the last serial, and the rows by serial.
type OpenList = list[Any]


class _Rows(dict[int, list[Any]]):
    def __missing__(self, serial: int | None) -> NoReturn:
        raise no_record(serial)


def opened(records: Records) -> OpenList:
    rows = _Rows(zip(records.serials, map(list, records.rows), strict=True))
    return [records.serials, rows.values(), records.last_serial, rows]


def closed(records: OpenList) -> Records:
    return Records(records[0], tuple(map(tuple, records[1])), records[2])


def with_record(records: OpenList, row: tuple[Any, ...]) -> OpenList:
    serial = records[2] + 1
    records[0], records[2] = short((*records[0], serial)), serial
    records[3][serial] = [*row]
    return records


def without_record(records: OpenList, serial: int) -> OpenList:
    if records[3].pop(serial, None) is None:
        raise no_record(serial)
    records[0] = tuple(records[3])
    return records


def field_if_any(records: OpenList, serial: int | None, field: int) -> Any:
    return records[3][serial][field] if serial in records[3] else ...
