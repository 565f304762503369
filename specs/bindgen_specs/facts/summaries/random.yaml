# These summaries are model-written, and their category is model-labelled.
category: random
summaries:
  Multinomial: Draws class numbers for each row, with chances given as unnormalized log-probabilities.
  NonDeterministicInts: Draws integers from the operating system's entropy, for use as seeds.
  ParameterizedTruncatedNormal: Draws normal values between bounds, with a mean, deviation and bounds for each batch entry.
  RandomGamma: Draws positive values from gamma distributions of scale 1, one set for each shape parameter.
  RandomGammaGrad: Tells how a gamma sample moves with its shape parameter, so that sampling can be differentiated.
  RandomIndexShuffle: Tells where an index lands in a seeded permutation, without building the permutation.
  RandomPoisson: Draws event counts for each of the given rates, in the dtype of the rates.
  RandomPoissonV2: Draws event counts for each of the given rates, in a chosen dtype.
  RandomShuffle: Puts the rows of a tensor in a random order.
  RandomStandardNormal: Draws floats from the bell curve with mean 0 and standard deviation 1.
  RandomUniform: Draws floats evenly from 0 up to but not including 1.
  RandomUniformInt: Draws integers evenly from a lower bound up to but not including an upper one.
  RngReadAndSkip: Gives the state of a generator that a variable holds, and then moves it past a number of draws.
  RngSkip: Moves a generator that a variable holds past a number of draws, without making them.
  SobolSample: Gives quasi-random points that cover the unit cube more evenly than random ones.
  StatefulRandomBinomial: Draws counts of successes in repeated trials, advancing a generator that a variable holds.
  StatefulStandardNormal: Draws standard normal floats with the Philox algorithm, advancing a generator that a variable holds.
  StatefulStandardNormalV2: Draws standard normal floats with a chosen algorithm, advancing a generator that a variable holds.
  StatefulTruncatedNormal: Draws normal floats within two deviations of 0, advancing a generator that a variable holds.
  StatefulUniform: Draws floats evenly from 0 to 1, advancing a generator that a variable holds.
  StatefulUniformFullInt: Draws integers from their type's whole range, advancing a generator that a variable holds.
  StatefulUniformInt: Draws integers evenly between two bounds, advancing a generator that a variable holds.
  StatelessMultinomial: Draws class numbers by unnormalized log-probabilities, the same ones for the same seed.
  StatelessParameterizedTruncatedNormal: Draws normal values with given means, deviations and bounds, the same ones for the same seed.
  StatelessRandomBinomial: Draws counts of successes in repeated trials, the same ones for the same seed.
  StatelessRandomGammaV2: Draws values from gamma distributions of scale 1, the same ones for the same seed.
  StatelessRandomGammaV3: Draws values from gamma distributions of scale 1, as fixed by a key, a counter and an algorithm.
  StatelessRandomGetAlg: Gives the number of the random algorithm that suits the device on which it runs.
  StatelessRandomGetKeyCounter: Derives, from a two-number seed, the key and counter that the newer stateless ops take.
  StatelessRandomGetKeyCounterAlg: Derives a key and a counter from a two-number seed, and names the algorithm that suits the device.
  StatelessRandomNormal: Draws floats with mean 0 and standard deviation 1, the same ones for the same seed.
  StatelessRandomNormalV2: Draws floats with mean 0 and standard deviation 1, as fixed by a key, a counter and an algorithm.
  StatelessRandomPoisson: Draws event counts for given rates, the same ones for the same seed.
  StatelessRandomUniform: Draws floats evenly from 0 up to 1, the same ones for the same seed.
  StatelessRandomUniformFullInt: Draws integers from their type's whole range, the same ones for the same seed.
  StatelessRandomUniformFullIntV2: Draws integers from their type's whole range, as fixed by a key, a counter and an algorithm.
  StatelessRandomUniformInt: Draws integers evenly between two bounds, the same ones for the same seed.
  StatelessRandomUniformIntV2: Draws integers evenly between two bounds, as fixed by a key, a counter and an algorithm.
  StatelessRandomUniformV2: Draws floats evenly from 0 up to 1, as fixed by a key, a counter and an algorithm.
  StatelessShuffle: Reorders the rows of a tensor, as fixed by a key, a counter and an algorithm.
  StatelessTruncatedNormal: Draws normal floats within two deviations of 0, the same ones for the same seed.
  StatelessTruncatedNormalV2: Draws normal floats within two deviations of 0, as fixed by a key, a counter and an algorithm.
  StochasticCastToInt: Rounds each float up or down to an integer at random, with the nearer one more likely.
  TruncatedNormal: Draws standard normal floats, drawing again any that lie more than two deviations from 0.
