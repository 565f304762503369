// Jpeg decodes a JPEG, resizes it to 224 by 224 pixels and writes it as a PNG, eagerly.
package main

import (
	"fmt"
	"log"
	"os"

	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/eager"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: jpeg IN.jpg OUT.png")
	}
	ctx := must(tf.NewContext(nil))
	defer ctx.Close()

	contents := must(eager.Const(string(must(os.ReadFile(os.Args[1])))))
	image := must(eager.DecodeJpeg(ctx, contents, eager.DecodeJpegChannels(3)))
	batch := must(eager.ExpandDims(ctx, image, must(eager.Const(int32(0)))))
	size := must(eager.Const([]int32{224, 224}))
	batch = must(eager.ResizeBilinear(ctx, batch, size, eager.ResizeBilinearHalfPixelCenters(true)))
	resized := must(eager.Squeeze(ctx, must(eager.Cast(ctx, must(eager.Round(ctx, batch)), tf.Uint8))))

	png := must(must(eager.EncodePng(ctx, resized)).Value()).(string)
	if err := os.WriteFile(os.Args[2], []byte(png), 0o666); err != nil {
		log.Fatal(err)
	}
	fmt.Println(must(image.Shape()), "->", must(resized.Shape()))
}
