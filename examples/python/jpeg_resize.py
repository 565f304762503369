"""Decodes a JPEG and resizes it to 8 by 8, eagerly: jpeg_resize.py [FILE].

Without a file, it makes an orange picture of its own.
"""

import sys

import numpy as np
from tfsdk import ops

if len(sys.argv) > 1:
    jpeg = ops.read_file(sys.argv[1])
else:
    orange = np.full((32, 48, 3), (255, 128, 0), np.uint8)
    jpeg = ops.encode_jpeg(orange, format="rgb", quality=100)

image = ops.decode_jpeg(jpeg, channels=3)
small = ops.resize_bilinear(image[None], [8, 8], half_pixel_centers=True)
colour = ops.mean(small, [0, 1, 2])

print(image.shape, "->", small.shape[1:])
print("mean colour:", [round(channel) for channel in colour.tolist()])
