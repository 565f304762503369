# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  Dequantize:
    examples: &Dequantize |
      quantized = QuantizeV2([0., 0.3, 1.], 0., 1., T=quint8)
      Dequantize(quantized.output, quantized.output_min, quantized.output_max) == [0., 0.302, 1.]
  FakeQuantWithMinMaxArgs:
    examples: |
      FakeQuantWithMinMaxArgs([0.1, 0.5, 0.9, 2.], min=0., max=1., num_bits=2)
        == [0., 0.6667, 1., 1.]
  FakeQuantWithMinMaxVars:
    examples: |
      FakeQuantWithMinMaxVars([0.1, 0.5, 0.9, 2.], 0., 1., num_bits=2) == [0., 0.6667, 1., 1.]
  QuantizeAndDequantizeV2:
    examples: |
      QuantizeAndDequantizeV2([-1., 0.3, 0.8], -1., 1., num_bits=4, range_given=true)
        == [-1., 0.2857, 0.8571]
  QuantizeAndDequantizeV4:
    examples: |
      QuantizeAndDequantizeV4([-1., 0.3, 0.8], -1., 1., num_bits=4, range_given=true)
        == [-1., 0.2857, 0.8571]
  QuantizeV2:
    examples: *Dequantize
