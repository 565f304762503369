// Decodes a JPEG file, resizes it, and prints the new pixels.

import TFSDK

let arguments = CommandLine.arguments
guard arguments.count == 4, let height = Int32(arguments[2]), let width = Int32(arguments[3]) else {
  throw TensorFlowError(.invalidArgument, "usage: resize-jpeg FILE HEIGHT WIDTH")
}

let image = try Ops.decodeJpeg(Ops.readFile(arguments[1]), channels: 3)
let batch = try image[.newAxis]
let resized = try Ops.resizeBilinear(batch, size: [height, width], halfPixelCenters: true)
print("from", image.shape)
print("to", resized.shape)
print(try resized.scalars)
