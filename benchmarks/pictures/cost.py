"""Finds twelve cards in the photo on standard input, and prints the photo process's seconds and megabytes.

It is a small program of its own, because a child's peak memory starts from its parent's.
"""

import resource
import sys

from companion.pictures import photos

if __name__ == "__main__":
    photos.find(sys.stdin.buffer.read(), 12)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)
