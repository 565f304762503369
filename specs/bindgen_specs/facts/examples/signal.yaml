# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  AudioSpectrogram:
    examples: |
      AudioSpectrogram([[0.], [1.], [0.], [-1.]], window_size=4, stride=4) == [[[0., 1., 0.]]]
  DecodeWav:
    examples: &DecodeWav |
      contents = EncodeWav([[0.], [0.5], [-0.5]], 8000)
      DecodeWav(contents) == ([[0.], [0.5], [-0.5]], 8000)
  EncodeWav:
    examples: *DecodeWav
  FFT:
    examples: FFT([1+0j, 2+0j, 3+0j, 4+0j]) == [10+0j, -2+2j, -2+0j, -2-2j]
  FFT2D:
    examples: FFT2D([[1+0j, 2+0j], [3+0j, 4+0j]]) == [[10+0j, -2+0j], [-4+0j, 0+0j]]
  FFT3D:
    examples: FFT3D([[[1+0j, 2+0j]], [[3+0j, 4+0j]]]) == [[[10+0j, -2+0j]], [[-4+0j, 0+0j]]]
  IFFT:
    examples: IFFT([10+0j, -2+2j, -2+0j, -2-2j]) == [1+0j, 2+0j, 3+0j, 4+0j]
  IFFT2D:
    examples: IFFT2D([[10+0j, -2+0j], [-4+0j, 0j]]) == [[1+0j, 2+0j], [3+0j, 4+0j]]
  IFFT3D:
    examples: IFFT3D([[[10+0j, -2+0j]], [[-4+0j, 0j]]]) == [[[1+0j, 2+0j]], [[3+0j, 4+0j]]]
  IRFFT:
    examples: IRFFT([10+0j, -2+2j, -2+0j], [4]) == [1., 2., 3., 4.]
  IRFFT2D:
    examples: IRFFT2D([[10+0j, -2+0j], [-4+0j, 0j]], [2, 2]) == [[1., 2.], [3., 4.]]
  RFFT:
    examples: RFFT([1., 2., 3., 4.], [4]) == [10+0j, -2+2j, -2+0j]
  RFFT2D:
    examples: RFFT2D([[1., 2.], [3., 4.]], [2, 2]) == [[10+0j, -2+0j], [-4+0j, 0+0j]]
