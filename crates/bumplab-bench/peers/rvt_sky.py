"""Time rvt-py's sky-view factor of a tiling height map: rvt_sky.py HEIGHTS DEPTH RADIUS.

DEPTH is a share of the width, and RADIUS is in texels. It looks for horizons in 16 directions, as
we do, but weighs all of the sky alike.
"""

import sys
import time

import cv2
import numpy as np
import rvt.vis


def main(source: str, depth: float, radius: int) -> None:
    pixels = cv2.imread(source, cv2.IMREAD_ANYDEPTH)
    if pixels is None:
        sys.exit(f"cannot read {source}")
    scale = depth * pixels.shape[1] / (256**pixels.itemsize - 1)
    heights = np.pad(pixels.astype(np.float32) * scale, radius, "wrap")
    start = time.perf_counter()
    rvt.vis.sky_view_factor(heights, 1, svf_n_dir=16, svf_r_max=radius)
    print(f"seconds={time.perf_counter() - start}")


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]), int(sys.argv[3]))
