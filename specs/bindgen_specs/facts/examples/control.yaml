# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  ToBool:
    examples: ToBool([0, 0]) == true
