"""Times OpenCV's labelling on one thread, on the maps that `cargo bench -p grid-core` saves.

    pip install opencv-python-headless
    python3 crates/grid-core/benches/opencv.py target/tmp
"""

import math
import statistics
import sys
import timeit
from pathlib import Path

import cv2
import numpy


def report(path: Path, connectivity: int) -> None:
    cells = numpy.fromfile(path, numpy.uint8)
    image = cells.reshape(math.isqrt(cells.size), -1)
    runs = timeit.repeat(lambda: cv2.connectedComponents(image, connectivity=connectivity), number=1, repeat=11)
    print(f"| labelling, {connectivity}-connected | {path.stem} | {statistics.median(runs) * 1e3:.2f} ms |")


cv2.setNumThreads(1)
for suffix, connectivity in (("four", 4), ("eight", 8)):
    for path in sorted(Path(sys.argv[1]).glob(f"*.{suffix}")):
        report(path, connectivity)
