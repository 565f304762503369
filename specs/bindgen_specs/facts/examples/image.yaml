# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  AdjustContrastv2:
    examples: AdjustContrastv2([[[0.25], [0.75]]], 2.) == [[[0.], [1.]]]
  AdjustHue:
    examples: AdjustHue([[[1., 0., 0.]]], 0.5) == [[[0., 1., 1.]]]
  AdjustSaturation:
    examples: AdjustSaturation([[[1., 0., 0.]]], 0.5) == [[[1., 0.5, 0.5]]]
  CropAndResize:
    examples: |
      CropAndResize([[[[1.], [2.]], [[3.], [4.]]]], [[0., 0., 1., 0.5]], [0], [2, 2])
        == [[[[1.], [1.5]], [[3.], [3.5]]]]
  DecodeAndCropJpeg:
    examples: |
      contents = EncodeJpeg(uint8([[[128], [128], [128]]]), quality=100)
      DecodeAndCropJpeg(contents, [0, 0, 1, 2]) == [[[128], [128]]]
  DecodeImage:
    examples: |
      contents = EncodePng(uint8([[[255, 0, 0], [0, 0, 255]]]))
      DecodeImage(contents) == [[[255, 0, 0], [0, 0, 255]]]
  DecodeJpeg:
    examples: &DecodeJpeg |
      contents = EncodeJpeg(uint8([[[128], [128]]]), quality=100)
      DecodeJpeg(contents) == [[[128], [128]]]
  DecodePng:
    examples: &DecodePng |
      contents = EncodePng(uint8([[[255, 0, 0], [0, 0, 255]]]))
      DecodePng(contents) == [[[255, 0, 0], [0, 0, 255]]]
  DrawBoundingBoxesV2:
    examples: |
      DrawBoundingBoxesV2([[[[0.], [0.], [0.]]]], [[[0., 0., 1., 0.5]]], [[9., 9., 9., 9.]])
        == [[[[9.], [9.], [0.]]]]
  EncodeJpeg:
    examples: *DecodeJpeg
  EncodePng:
    examples: *DecodePng
  ExtractImagePatches:
    examples: |
      ExtractImagePatches([[[[1], [2], [3]]]], ksizes=[1, 1, 2, 1], strides=[1, 1, 1, 1],
        rates=[1, 1, 1, 1], padding="VALID")
        == [[[[1, 2], [2, 3]]]]
  ExtractJpegShape:
    examples: |
      contents = EncodeJpeg(uint8([[[128], [128]]]))
      ExtractJpegShape(contents) == [1, 2, 1]
  HSVToRGB:
    examples: HSVToRGB([0.5, 1., 1.]) == [0., 1., 1.]
  ImageProjectiveTransformV3:
    examples: |
      ImageProjectiveTransformV3([[[[1.], [2.]], [[3.], [4.]]]],
        [[1., 0., 1., 0., 1., 0., 0., 0.]], [2, 2], 0., interpolation="NEAREST")
        == [[[[2.], [0.]], [[4.], [0.]]]]
  NonMaxSuppression:
    examples: |
      NonMaxSuppression([[0., 0., 1., 1.], [0., 0., 1., 0.9], [2., 2., 3., 3.]], [0.8, 0.9, 0.5],
        3, iou_threshold=0.5)
        == [1, 2]
  NonMaxSuppressionV2:
    examples: |
      NonMaxSuppressionV2([[0., 0., 1., 1.], [0., 0., 1., 0.9], [2., 2., 3., 3.]], [0.8, 0.9, 0.5],
        3, 0.5)
        == [1, 2]
  NonMaxSuppressionV3:
    examples: |
      NonMaxSuppressionV3([[0., 0., 1., 1.], [0., 0., 1., 0.9], [2., 2., 3., 3.]], [0.8, 0.9, 0.5],
        3, 0.5, 0.1)
        == [1, 2]
  NonMaxSuppressionV4:
    examples: |
      NonMaxSuppressionV4([[0., 0., 1., 1.], [0., 0., 1., 0.9], [2., 2., 3., 3.]], [0.8, 0.9, 0.5],
        3, 0.5, 0.1)
        == ([1, 2], 2)
  NonMaxSuppressionV5:
    examples: |
      NonMaxSuppressionV5([[0., 0., 1., 1.], [0., 0., 1., 0.9], [2., 2., 3., 3.]], [0.8, 0.9, 0.5],
        3, 0.5, 0.1, 0.)
        == ([1, 2], [0.9, 0.5], 2)
  NonMaxSuppressionWithOverlaps:
    examples: NonMaxSuppressionWithOverlaps([[1., 0.8], [0.8, 1.]], [0.6, 0.9], 2, 0.5, 0.) == [1]
  RGBToHSV:
    examples: RGBToHSV([0., 1., 1.]) == [0.5, 1., 1.]
  ResizeArea:
    examples: ResizeArea([[[[1.], [2.]], [[3.], [4.]]]], [1, 1]) == [[[[2.5]]]]
  ResizeBicubic:
    examples: ResizeBicubic([[[[0.], [4.]]]], [1, 3], align_corners=true) == [[[[0.], [2.], [4.]]]]
  ResizeBilinear:
    examples: ResizeBilinear([[[[0.], [4.]]]], [1, 3], align_corners=true) == [[[[0.], [2.], [4.]]]]
  ResizeNearestNeighbor:
    examples: ResizeNearestNeighbor([[[[1.], [2.]]]], [1, 4]) == [[[[1.], [1.], [2.], [2.]]]]
