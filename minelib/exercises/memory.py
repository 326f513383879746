"""How much memory this process holds, read without letting another thread run."""

import ctypes
import mmap
import os
import sys

if sys.platform == "linux":
    # psutil reads a file here, and so hands the interpreter back half a dozen times. Code that
    # doubles a string gets a turn each time, and fills the machine. A PyDLL call keeps hold.
    _libc = ctypes.PyDLL(None)

    def memory_in_use() -> int:
        text = ctypes.create_string_buffer(128)
        file = _libc.open(b"/proc/self/statm", os.O_RDONLY)
        _libc.read(file, text, len(text) - 1)
        _libc.close(file)
        return int(text.value.split()[1]) * mmap.PAGESIZE

else:
    import psutil

    def memory_in_use() -> int:
        return int(psutil.Process().memory_info().rss)
