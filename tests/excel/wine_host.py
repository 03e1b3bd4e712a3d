"""Runs in Windows Python and makes the calls that VBA would: to xlwings' DLL, and through it to the server.

It builds and reads each VARIANT by hand, because pywin32 cannot send an error value.
A line of JSON comes in for each call, and one goes out.
"""

import ctypes
import json
import sys
from ctypes import POINTER, byref, c_int32, c_void_p

EMPTY, LONG, DOUBLE, DATE, STRING, ERROR, BOOLEAN, VARIANT, ARRAY = 0, 3, 5, 7, 8, 10, 11, 12, 0x2000
CV_ERR = 0x800A0000
GET_IDS_OF_NAMES, INVOKE = 5, 6

ole = ctypes.WinDLL("oleaut32")
ole.SysAllocString.restype = ole.SafeArrayCreate.restype = c_void_p


class Payload(ctypes.Union):
    _fields_ = (
        ("pointer", c_void_p),
        ("double", ctypes.c_double),
        ("long", c_int32),
        ("code", ctypes.c_uint32),
        ("record", c_void_p * 2),
    )


class Variant(ctypes.Structure):
    _anonymous_ = ("payload",)
    _fields_ = (("type", ctypes.c_uint16), ("payload", Payload))


class Parameters(ctypes.Structure):
    _fields_ = (("values", c_void_p), ("names", c_void_p), ("count", c_int32), ("named", c_int32))


def elements(array):
    data = POINTER(Variant)()
    ole.SafeArrayAccessData(c_void_p(array), byref(data))
    ole.SafeArrayUnaccessData(c_void_p(array))
    return data


def variant(value):
    made = Variant()
    match value:
        case bool():
            made.type, made.long = BOOLEAN, -value
        case int() | float():
            made.type, made.double = DOUBLE, value
        case str():
            made.type, made.pointer = STRING, ole.SysAllocString(value)
        case {"date": serial}:
            made.type, made.double = DATE, serial
        case {"error": number}:
            made.type, made.code = ERROR, CV_ERR + number
        case {"bounds": bounds, "items": items}:
            sizes = [number for low, high in bounds for number in (high - low + 1, low)]
            made.type = ARRAY | VARIANT
            made.pointer = ole.SafeArrayCreate(VARIANT, len(bounds), (c_int32 * len(sizes))(*sizes))
            data = elements(made.pointer)
            for position, item in enumerate(items):
                data[position] = variant(item)
    return made


def size(array, dimension):
    low, high = c_int32(), c_int32()
    ole.SafeArrayGetLBound(c_void_p(array), dimension, byref(low))
    ole.SafeArrayGetUBound(c_void_p(array), dimension, byref(high))
    return high.value - low.value + 1


def plain(given):
    if given.type == ARRAY | VARIANT:
        data, height = elements(given.pointer), size(given.pointer, 1)
        if ole.SafeArrayGetDim(c_void_p(given.pointer)) == 1:
            return [plain(data[position]) for position in range(height)]
        columns = range(size(given.pointer, 2))
        return [[plain(data[column * height + row]) for column in columns] for row in range(height)]
    if given.type == STRING:
        return ctypes.wstring_at(given.pointer) if given.pointer else ""
    return {LONG: given.long, DOUBLE: given.double}[given.type]


def call_method(server, slot, *arguments):
    table = ctypes.cast(server, POINTER(POINTER(c_void_p)))[0]
    prototype = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[c_void_p] * (len(arguments) + 1))
    prototype(table[slot])(server, *arguments)


def call_udf(library, command, module, name, arguments):
    server, result, method = Variant(), Variant(), c_int32()
    if ctypes.WinDLL(library).XLPyDLLActivateAuto(byref(server), command.encode("mbcs"), 1):
        raise OSError(plain(server))
    no_iid, exception = ctypes.create_string_buffer(16), ctypes.create_string_buffer(64)
    call_method(
        server.pointer, GET_IDS_OF_NAMES, no_iid, byref(ctypes.c_wchar_p("CallUDF")), 1, 0, byref(method)
    )
    values = (Variant * 3)(variant(arguments), variant(name), variant(module))  # the last goes first
    parameters = Parameters(ctypes.addressof(values), None, 3, 0)
    outputs = byref(result), exception, byref(c_int32())
    call_method(server.pointer, INVOKE, method.value, no_iid, 0, 1, byref(parameters), *outputs)
    return plain(result)


if __name__ == "__main__":
    ctypes.WinDLL("ole32").CoInitialize(None)
    for line in sys.stdin:
        try:
            reply = {"value": call_udf(*json.loads(line))}
        except OSError as failure:
            reply = {"failure": str(failure)}
        print(json.dumps(reply), flush=True)
