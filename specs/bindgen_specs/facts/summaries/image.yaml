# These summaries are model-written, and their category is model-labelled.
category: image
summaries:
  AdjustContrast: Scales each pixel's distance from its channel's mean, and clips the result to a range.
  AdjustContrastv2: Scales each pixel's distance from its channel's mean by a factor.
  AdjustHue: Rotates the colours of RGB images around the colour wheel by a fraction of a turn.
  AdjustSaturation: Makes the colours of RGB images more or less vivid by a factor.
  CombinedNonMaxSuppression: Drops overlapping boxes class by class for a whole batch, and keeps the best detections of each image.
  CropAndResize: Cuts boxes, given as fractions of the image, out of a batch and scales them all to one size.
  CropAndResizeGradBoxes: Gives the gradient of the box corners in `CropAndResize`.
  CropAndResizeGradImage: Gives the gradient of the images in `CropAndResize`.
  DecodeAndCropJpeg: Reads only a rectangle of a JPEG file's pixels, which is faster than decoding it all.
  DecodeBmp: Turns the bytes of a BMP file into pixels, by height, width and channel.
  DecodeGif: Turns the bytes of a GIF file into RGB pixels, by frame, height and width.
  DecodeImage: Turns the bytes of an image file into pixels, detecting its format from the contents.
  DecodeJpeg: Turns the bytes of a JPEG file into pixels, optionally at a half, quarter or eighth of the size.
  DecodeJxl: Turns the bytes of a JPEG XL file into pixels, by height, width and channel.
  DecodePng: Turns the bytes of a PNG file into 8-bit or 16-bit pixels, by height, width and channel.
  DecodeWebP: Turns the bytes of a WebP file into pixels, by frame, height, width and channel.
  DrawBoundingBoxes: Gives copies of images with the outlines of boxes painted on them in built-in colours.
  DrawBoundingBoxesV2: Gives copies of images with the outlines of boxes painted on them in chosen colours.
  EncodeJpeg: Compresses 8-bit pixels, with some loss, into the bytes of a JPEG file.
  EncodeJpegVariableQuality: Compresses 8-bit pixels into the bytes of a JPEG file, with the quality given as a tensor.
  EncodePng: Compresses 8-bit or 16-bit pixels, without loss, into the bytes of a PNG file.
  ExtractGlimpse: Cuts one window from each image at an offset, filling what lies outside with noise or zeros.
  ExtractGlimpseV2: Cuts one window from each image at an offset, with corrected placement for offsets that are not centred.
  ExtractImagePatches: Flattens each sliding window of a batch of images into the channels of one output pixel.
  ExtractJpegShape: Reads the height, width and channel count from a JPEG file's header, without decoding it.
  ExtractVolumePatches: Flattens each sliding box of a batch of volumes into the channels of one output cell.
  GenerateBoundingBoxProposals: Turns anchors and predicted offsets into the best non-overlapping regions, as Faster R-CNN does.
  HSVToRGB: Turns hue, saturation and value into red, green and blue, all from 0 to 1.
  ImageProjectiveTransformV2: Warps images by 8-number perspective transforms that map output points to input points.
  ImageProjectiveTransformV3: Warps images by 8-number perspective transforms, with a chosen value for points outside the input.
  NonMaxSuppression: Keeps the best-scoring boxes and drops those that overlap them by more than a fixed threshold.
  NonMaxSuppressionV2: Keeps the best-scoring boxes and drops those that overlap them, with the threshold as a tensor.
  NonMaxSuppressionV3: Keeps the best-scoring boxes, dropping those that overlap them or score too low.
  NonMaxSuppressionV4: Keeps the best-scoring boxes that do not overlap, counts them, and can pad the result to a fixed length.
  NonMaxSuppressionV5: Keeps the best-scoring boxes, and can lower the scores of overlapping ones instead of dropping them.
  NonMaxSuppressionWithOverlaps: Keeps the best-scoring items and drops those too similar to them, by a given matrix of overlaps.
  RGBToHSV: Turns red, green and blue into hue, saturation and value, all from 0 to 1.
  RandomCrop: Cuts a rectangle of a given size out of an image at a random position.
  ResizeArea: Scales images by averaging the input pixels that each output pixel covers.
  ResizeBicubic: Scales images by fitting cubic curves through the 4 by 4 nearest pixels.
  ResizeBicubicGrad: Carries a gradient back through `ResizeBicubic` to the original size.
  ResizeBilinear: Scales images by blending the four nearest pixels, giving floats.
  ResizeBilinearGrad: Carries a gradient back through `ResizeBilinear` to the original size.
  ResizeNearestNeighbor: Scales images by copying the closest pixel, which keeps their dtype and exact values.
  ResizeNearestNeighborGrad: Carries a gradient back through `ResizeNearestNeighbor` to the original size.
  SampleDistortedBoundingBox: Chooses a random crop that covers enough of some object, for augmenting training images.
  SampleDistortedBoundingBoxV2: Chooses a random crop that covers enough of some object, with that share given as a tensor.
  ScaleAndTranslate: Resamples images with a zoom and a shift, using a chosen filter and optional antialiasing.
  ScaleAndTranslateGrad: Gives the gradient of the images in `ScaleAndTranslate`.
  StatelessSampleDistortedBoundingBox: Chooses a crop that covers enough of some object, the same one for the same seed.
