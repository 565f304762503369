# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  Multinomial:
    examples: Multinomial([[0., 0., 1.]], 5, seed=1, seed2=2) == [[1, 2, 1, 1, 2]]
  RandomGamma:
    examples: RandomGamma([3], 2., seed=1, seed2=2) == [0.3562, 1.044, 1.804]
  RandomPoissonV2:
    examples: RandomPoissonV2([4], 10., seed=1, seed2=2) == [9, 12, 17, 8]
  RandomShuffle:
    examples: RandomShuffle([1, 2, 3, 4, 5], seed=1, seed2=2) == [5, 1, 3, 2, 4]
  RandomStandardNormal:
    examples: RandomStandardNormal([3], dtype=float, seed=1, seed2=2) == [-1.047, 0.8397, 1.236]
  RandomUniform:
    examples: RandomUniform([3], dtype=float, seed=1, seed2=2) == [0.4064, 0.8576, 0.0554]
  RandomUniformInt:
    examples: RandomUniformInt([5], 1, 7, seed=1, seed2=2) == [6, 6, 1, 6, 6]
  SobolSample:
    examples: SobolSample(2, 3, 0) == [[0.5, 0.5], [0.75, 0.25], [0.25, 0.75]]
  StatelessMultinomial:
    examples: StatelessMultinomial([[0., 0., 1.]], 5, int64([1, 2])) == [[2, 2, 0, 2, 2]]
  StatelessRandomBinomial:
    examples: StatelessRandomBinomial([4], int64([1, 2]), double(10.), double(0.5)) == [6, 6, 7, 7]
  StatelessRandomGammaV2:
    examples: StatelessRandomGammaV2([3], int64([1, 2]), 2.) == [2.817, 1.924, 3.336]
  StatelessRandomNormal:
    examples: StatelessRandomNormal([3], int64([1, 2])) == [0.5441, 0.2074, 0.07356]
  StatelessRandomNormalV2:
    examples: StatelessRandomNormalV2([3], [7], [0, 0], 1) == [0.3537, 0.6636, -0.9775]
  StatelessRandomPoisson:
    examples: StatelessRandomPoisson([4], int64([1, 2]), 10., dtype=int32) == [14, 12, 15, 18]
  StatelessRandomUniform:
    examples: StatelessRandomUniform([3], int64([1, 2])) == [0.8441, 0.192, 0.9962]
  StatelessRandomUniformInt:
    examples: StatelessRandomUniformInt([5], int64([1, 2]), 1, 7) == [5, 6, 1, 4, 2]
  StatelessRandomUniformIntV2:
    examples: StatelessRandomUniformIntV2([5], [7], [0, 0], 1, 1, 7) == [4, 5, 1, 3, 4]
  StatelessRandomUniformV2:
    examples: StatelessRandomUniformV2([3], [7], [0, 0], 1) == [0.7537, 0.07794, 0.4588]
  StatelessShuffle:
    examples: StatelessShuffle([1, 2, 3, 4, 5], [7], [0, 0], 1) == [3, 2, 1, 4, 5]
  StatelessTruncatedNormal:
    examples: StatelessTruncatedNormal([3], int64([1, 2])) == [0.5441, 0.2074, 0.07356]
  StatelessTruncatedNormalV2:
    examples: StatelessTruncatedNormalV2([3], [7], [0, 0], 1) == [0.3537, 0.6636, -0.9775]
  TruncatedNormal:
    examples: TruncatedNormal([3], dtype=float, seed=1, seed2=2) == [-1.047, 0.8397, 1.236]
