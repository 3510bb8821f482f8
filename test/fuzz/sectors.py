"""sectors.py FAT32 EXFAT FOLDER: writes disks as the records that the fuzzer's FAT target reads."""

import struct
import sys
from pathlib import Path

SECTOR = 512


def write(name, disk, front=b""):
    disk = front + disk
    sectors = ((at // SECTOR, disk[at:at + SECTOR]) for at in range(0, len(disk), SECTOR))
    Path(sys.argv[3], name).write_bytes(b"".join(
        struct.pack("<I", number) + sector for number, sector in sectors if sector.strip(b"\0")))


def with_a_file(disk):
    """No tool can add a file to an exFAT volume without mounting it."""
    heap, _, root = struct.unpack_from("<III", disk, 88)
    at = heap * SECTOR + (root - 2) * (SECTOR << disk[109])
    while disk[at]:
        at += 32
    name = "map.obcm".encode("utf-16-le")
    records = struct.pack("<BBHH26x" "BBxBI" "Q4xIQ" "Bx30s", 0x85, 2, 0, 0x20,
                          0xC0, 1, len(name) // 2, 0, 9000, 3, 9000, 0xC1, name)
    checksum = 0
    for byte in records[:2] + records[4:]:
        checksum = ((checksum << 15 | checksum >> 1) + byte) & 0xFFFF
    return disk[:at] + records[:2] + struct.pack("<H", checksum) + records[4:] + disk[at + 96:]


def partition_table(kind):
    return struct.pack("<450xB3xI52xH", kind, 1 if kind == 0xEE else 4, 0xAA55)


fat32 = Path(sys.argv[1]).read_bytes()[:1 << 20]
basic_data = bytes.fromhex("a2a0d0ebe5b9334487c068b6b72699c7")
write("fat32", fat32)
write("exfat", with_a_file(Path(sys.argv[2]).read_bytes()[:4 << 20]))
write("mbr", fat32, partition_table(0x0C).ljust(4 * SECTOR, b"\0"))
write("gpt", fat32, partition_table(0xEE) + struct.pack(
    "<8s64xQII424x" "16s16xQ984x", b"EFI PART", 2, 4, 128, basic_data, 4))
