# Resizing, cropping, warping and colour.
format: 1
helpers:
  # A pixel of a warp is read from four neighbours, one from each class of even or odd row and
  # column. This image has three channels for each class: 1, the row and the column, or else zeros.
  probe(row, column): >-
    Cast(Pack([
      masked(row % 2 == down and column % 2 == across, it)
      for down, across, it in zip(
        [0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1], [0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1],
        [*[OnesLike(row) for _ in range(4)], *[row for _ in range(4)],
          *[column for _ in range(4)]])],
      axis=-1), DstT=float)
  probe_for(shape): >-
    BroadcastTo(probe(ExpandDims(Range(0, shape[1], 1), 1), Range(0, shape[2], 1)),
      ConcatV2([shape[:3], [12]], 0))
  # `probed` is the warped probe in three parts: weights, and weighted rows and columns.
  unwarped(g, probed, images): >-
    Reshape(
      UnsortedSegmentSum(
        ExpandDims(cast_like(probed[0], g), -1) * ExpandDims(g, -2),
        Reshape(Range(0, Shape(images)[0], 1) * Shape(images)[1] * Shape(images)[2], [-1, 1, 1, 1])
          + as_int32(Round(DivNoNan(probed[1], probed[0]))) * Shape(images)[2]
          + as_int32(Round(DivNoNan(probed[2], probed[0]))),
        Prod(Shape(images)[:3], 0)),
      Shape(images))
  of_boxes(g, image, boxes, box_ind, method): >-
    CropAndResizeGradBoxes(g, image, boxes, box_ind) if method == "bilinear" else none
  picked(index, like): OneHot(index, 3, constant(1, dtype(like)), 0)
  # Resizing the identity matrix shows how much each old row or column gives to each new one.
  area_weights(old, new, align_corners): >-
    Reshape(
      ResizeArea(
        Reshape(MatrixDiag(Fill([old], 1.0)), [1, old, 1, old]), [new, 1],
          align_corners=align_corners),
      [new, old])
overlay:
  ResizeArea:
    gradient:
      let:
        down: area_weights(Shape(images)[1], size[0], align_corners)
        across: area_weights(Shape(images)[2], size[1], align_corners)
        tall: Einsum([grad.resized_images, down], equation="bijc,ih->bhjc")
      images: cast_like(Einsum([tall, across], equation="bhjc,jw->bhwc"), images)
  ResizeBilinear:
    gradient:
      images: ResizeBilinearGrad(grad.resized_images, images, **attrs)
  ResizeBilinearGrad:
    gradient:
      grads: ResizeBilinear(grad.output, Shape(grads)[1:3], **attrs)
      original_image: none
  ResizeBicubic:
    gradient:
      images: cast_like(ResizeBicubicGrad(grad.resized_images, widened(images), **attrs), images)
  ResizeBicubicGrad:
    gradient:
      grads: ResizeBicubic(grad.output, Shape(grads)[1:3], **attrs)
      original_image: none
  ResizeNearestNeighbor:
    gradient:
      images: ResizeNearestNeighborGrad(grad.resized_images, Shape(images)[1:3], **attrs)
  ResizeNearestNeighborGrad:
    gradient:
      grads: ResizeNearestNeighbor(grad.output, Shape(grads)[1:3], **attrs)
  ScaleAndTranslate:
    gradient:
      images: >-
        cast_like(
          ScaleAndTranslateGrad(
            grad.resized_images, cast_like(images, scale), scale, translation, **attrs), images)
      scale: &of_placement fail("ScaleAndTranslate has a gradient only in its images")
      translation: *of_placement
  ScaleAndTranslateGrad:
    gradient:
      grads: ScaleAndTranslate(grad.output, Shape(grads)[1:3], scale, translation, **attrs)
      original_image: none
      scale: *of_placement
      translation: *of_placement
  CropAndResize:
    gradient:
      ignores: [extrapolation_value]
      image: >-
        cast_like(CropAndResizeGradImage(grad.crops, boxes, box_ind, Shape(image), T=float,
          method=method), image)
      boxes: of_boxes(grad.crops, image, boxes, box_ind, method)
  CropAndResizeGradImage:
    gradient:
      grads: CropAndResize(grad.output, boxes, box_ind, Shape(grads)[1:3], method=method)
      boxes: of_boxes(grads, grad.output, boxes, box_ind, method)
  ImageProjectiveTransformV2:
    gradient:
      let:
        probed: &probed >-
          Split(3, ImageProjectiveTransformV3(probe_for(Shape(images)), transforms, output_shape, 0,
            **attrs), num_split=3)
      images: &unwarped unwarped(grad.transformed_images, probed, images)
      transforms: &of_transforms >-
        none if interpolation == "NEAREST"
        else fail("a projective transform has no gradient in its transforms")
  ImageProjectiveTransformV3:
    gradient:
      let: {probed: *probed}
      images: *unwarped
      transforms: *of_transforms
      fill_value: >-
        total(
          cast_like(grad.transformed_images, fill_value) * (1 - Sum(probed[0], 3, keep_dims=true)))

  AdjustContrastv2:
    gradient:
      images: AdjustContrastv2(grad.output, contrast_factor)
      contrast_factor: >-
        total(widened(grad.output * (images - Mean(images, [-3, -2], keep_dims=true))))
  RGBToHSV:
    gradient:
      # The hue is a constant plus swing / (6 * range), and the saturation is range / value.
      let:
        g: Split(-1, grad.output, num_split=3)
        hsv: Split(-1, output, num_split=3)
        top: picked(ArgMax(images, -1), images)
        of_range: top - picked(ArgMin(images, -1), images)
        of_swing: Roll(top, 1, -1) - Roll(top, -1, -1)
        extent: Sum(of_range * images, -1, keep_dims=true)
        swing: Sum(of_swing * images, -1, keep_dims=true)
      images: >-
        g[0] * DivNoNan(of_swing - DivNoNan(swing, extent) * of_range, 6 * extent)
          + g[1] * DivNoNan(of_range - hsv[1] * top, Relu(hsv[2])) + g[2] * top
  HSVToRGB:
    gradient:
      # Each colour is value * (1 - saturation * (1 - share)), and its share is a ramp of the hue.
      let:
        hsv: Split(-1, images, num_split=3)
        offset: 6 * hsv[0] - [3, 2, 4]
        ramp: (Abs(offset) - [1, 2, 2]) * [1, -1, -1]
        lack: 1 - ClipByValue(ramp, 0, 1)
        slopes: >-
          [hsv[1] * hsv[2] * masked(ramp > 0 and ramp < 1, Sign(offset) * [6, -6, -6]),
            -hsv[2] * lack, 1 - hsv[1] * lack]
      images: Pack([Sum(grad.output * it, -1) for it in slopes], axis=-1)
