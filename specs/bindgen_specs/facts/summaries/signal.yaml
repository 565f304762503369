# These summaries are model-written, and their category is model-labelled.
category: signal
summaries:
  AudioSpectrogram: Measures the strength of each frequency in successive windows of a sound.
  BatchFFT: Takes the Fourier transform over the last axis of a batch, which `FFT` now does itself.
  BatchFFT2D: Takes the Fourier transform over the last two axes of a batch, which `FFT2D` now does itself.
  BatchFFT3D: Takes the Fourier transform over the last three axes of a batch, which `FFT3D` now does itself.
  BatchIFFT: Undoes a Fourier transform over the last axis of a batch, which `IFFT` now does itself.
  BatchIFFT2D: Undoes a Fourier transform over the last two axes of a batch, which `IFFT2D` now does itself.
  BatchIFFT3D: Undoes a Fourier transform over the last three axes of a batch, which `IFFT3D` now does itself.
  DecodeWav: Turns the bytes of a 16-bit WAV file into samples from -1 to 1, and its sample rate.
  EncodeWav: Turns samples from -1 to 1 into the bytes of a 16-bit WAV file.
  FFT: Turns a complex signal into its frequencies, by a discrete Fourier transform over the last axis.
  FFT2D: Turns a complex signal into its frequencies, by a discrete Fourier transform over the last two axes.
  FFT3D: Turns a complex signal into its frequencies, by a discrete Fourier transform over the last three axes.
  FFTND: Turns a complex signal into its frequencies, by a discrete Fourier transform over chosen axes.
  IFFT: Turns frequencies back into a complex signal, by an inverse Fourier transform over the last axis.
  IFFT2D: Turns frequencies back into a complex signal, by an inverse Fourier transform over the last two axes.
  IFFT3D: Turns frequencies back into a complex signal, by an inverse Fourier transform over the last three axes.
  IFFTND: Turns frequencies back into a complex signal, by an inverse Fourier transform over chosen axes.
  IRFFT: Turns half of a Fourier spectrum over the last axis back into a real signal of a given length.
  IRFFT2D: Turns half of a Fourier spectrum over the last two axes back into a real signal of a given length.
  IRFFT3D: Turns half of a Fourier spectrum over the last three axes back into a real signal of a given length.
  IRFFTND: Turns half of a Fourier spectrum over chosen axes back into a real signal of a given length.
  Mfcc: Reduces a squared spectrogram to mel-frequency cepstral coefficients, the usual features for speech.
  RFFT: Turns a real signal into the non-redundant half of its Fourier spectrum over the last axis.
  RFFT2D: Turns a real signal into the non-redundant half of its Fourier spectrum over the last two axes.
  RFFT3D: Turns a real signal into the non-redundant half of its Fourier spectrum over the last three axes.
  RFFTND: Turns a real signal into the non-redundant half of its Fourier spectrum over chosen axes.
