"""Bounds on what is read, set well above real use."""

GIB = 2**30

FILE_BYTES = 4 * GIB
UNPACKED_BYTES = 32 * GIB
MEMBER_BYTES = 1 * GIB
