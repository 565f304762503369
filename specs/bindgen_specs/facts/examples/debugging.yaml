# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  CheckNumerics:
    examples: CheckNumerics([1., 2.], message="the loss diverged") == [1., 2.]
  CheckNumericsV2:
    examples: CheckNumericsV2([1., 2.], message="the loss diverged") == [1., 2.]
