# These summaries are model-written, and their category is model-labelled.
category: training
summaries:
  AccumulatorApplyGradient: Hands a gradient to an accumulator, which drops it if its step is stale, by way of a ref handle.
  AccumulatorNumAccumulated: Counts the gradients that an accumulator has taken since it was last emptied, by way of a ref handle.
  AccumulatorSetGlobalStep: Tells an accumulator the current step, before which gradients count as stale, by way of a ref handle.
  AccumulatorTakeGradient: Waits for enough gradients, gives their mean or sum, and empties the accumulator, by way of a ref handle.
  ApplyAdaMax: Updates a ref variable by one step of AdaMax, which scales momentum by a decaying maximum of gradient sizes.
  ApplyAdadelta: Updates a ref variable by one step of Adadelta, which sizes steps by running averages of past steps and gradients.
  ApplyAdagrad: Updates a ref variable by one step of Adagrad, which divides by the root of all squared gradients so far.
  ApplyAdagradDA: Updates a ref variable by one step of Adagrad with dual averaging, which works from the sum of all gradients and regularizes.
  ApplyAdagradV2: Updates a ref variable by one step of Adagrad, with an epsilon that keeps the divisor above zero.
  ApplyAdam: Updates a ref variable by one step of Adam, which keeps running averages of the gradient and of its square.
  ApplyAddSign: Updates a ref variable by one step of AddSign, which steps further where the gradient agrees in sign with its average.
  ApplyCenteredRMSProp: Updates a ref variable by one step of centred RMSProp, which divides by a running estimate of the gradient's deviation.
  ApplyFtrl: Updates a ref variable by one step of FTRL, whose L1 term drives small weights to exactly zero.
  ApplyFtrlV2: Updates a ref variable by one step of FTRL, with an extra L2 term that shrinks the weights.
  ApplyGradientDescent: Updates a ref variable by one step of plain gradient descent, subtracting the gradient times a learning rate.
  ApplyMomentum: Updates a ref variable by one step of momentum, which follows a decaying sum of past gradients.
  ApplyPowerSign: Updates a ref variable by one step of PowerSign, which scales the step exponentially by whether the gradient agrees in sign with its average.
  ApplyProximalAdagrad: Updates a ref variable by one step of Adagrad, followed by L1 and L2 shrinkage.
  ApplyProximalGradientDescent: Updates a ref variable by one step of gradient descent, followed by L1 and L2 shrinkage.
  ApplyRMSProp: Updates a ref variable by one step of RMSProp, which divides by the root of a running average of squared gradients.
  ConditionalAccumulator: Makes a store, with a ref handle, that combines gradients from workers and ignores stale ones.
  NegTrain: Updates word2vec embeddings in place, contrasting each true pair with randomly drawn words.
  ResourceAccumulatorApplyGradient: Hands a gradient to an accumulator, which drops it if its step is stale.
  ResourceAccumulatorNumAccumulated: Counts the gradients that an accumulator has taken since it was last emptied.
  ResourceAccumulatorSetGlobalStep: Tells an accumulator the current step, before which gradients count as stale.
  ResourceAccumulatorTakeGradient: Waits for enough gradients, gives their mean or sum, and empties the accumulator.
  ResourceApplyAdaMax: Updates a variable by one step of AdaMax, which scales momentum by a decaying maximum of gradient sizes.
  ResourceApplyAdadelta: Updates a variable by one step of Adadelta, which sizes steps by running averages of past steps and gradients.
  ResourceApplyAdagrad: Updates a variable by one step of Adagrad, which divides by the root of all squared gradients so far.
  ResourceApplyAdagradDA: Updates a variable by one step of Adagrad with dual averaging, which works from the sum of all gradients and regularizes.
  ResourceApplyAdagradV2: Updates a variable by one step of Adagrad, with an epsilon that keeps the divisor above zero.
  ResourceApplyAdam: Updates a variable by one step of Adam, which keeps running averages of the gradient and of its square.
  ResourceApplyAdamWithAmsgrad: Updates a variable by one step of AMSGrad, a form of Adam that divides by the largest second moment so far.
  ResourceApplyAddSign: Updates a variable by one step of AddSign, which steps further where the gradient agrees in sign with its average.
  ResourceApplyCenteredRMSProp: Updates a variable by one step of centred RMSProp, which divides by a running estimate of the gradient's deviation.
  ResourceApplyFtrl: Updates a variable by one step of FTRL, whose L1 term drives small weights to exactly zero.
  ResourceApplyFtrlV2: Updates a variable by one step of FTRL, with an extra L2 term that shrinks the weights.
  ResourceApplyGradientDescent: Updates a variable by one step of plain gradient descent, subtracting the gradient times a learning rate.
  ResourceApplyKerasMomentum: Updates a variable by one step of momentum as Keras defines it, with the learning rate inside the velocity.
  ResourceApplyMomentum: Updates a variable by one step of momentum, which follows a decaying sum of past gradients.
  ResourceApplyPowerSign: Updates a variable by one step of PowerSign, which scales the step exponentially by whether the gradient agrees in sign with its average.
  ResourceApplyProximalAdagrad: Updates a variable by one step of Adagrad, followed by L1 and L2 shrinkage.
  ResourceApplyProximalGradientDescent: Updates a variable by one step of gradient descent, followed by L1 and L2 shrinkage.
  ResourceApplyRMSProp: Updates a variable by one step of RMSProp, which divides by the root of a running average of squared gradients.
  ResourceConditionalAccumulator: Makes a store that combines gradients from workers and ignores stale ones.
  ResourceSparseApplyAdadelta: Updates chosen rows of a variable by one step of Adadelta, which sizes steps by running averages of past steps and gradients.
  ResourceSparseApplyAdagrad: Updates chosen rows of a variable by one step of Adagrad, which divides by the root of all squared gradients so far.
  ResourceSparseApplyAdagradDA: Updates chosen rows of a variable by one step of Adagrad with dual averaging, which works from the sum of all gradients and regularizes.
  ResourceSparseApplyAdagradV2: Updates chosen rows of a variable by one step of Adagrad, with an epsilon that keeps the divisor above zero.
  ResourceSparseApplyCenteredRMSProp: Updates chosen rows of a variable by one step of centred RMSProp, which divides by a running estimate of the gradient's deviation.
  ResourceSparseApplyFtrl: Updates chosen rows of a variable by one step of FTRL, whose L1 term drives small weights to exactly zero.
  ResourceSparseApplyFtrlV2: Updates chosen rows of a variable by one step of FTRL, with an extra L2 term that shrinks the weights.
  ResourceSparseApplyKerasMomentum: Updates chosen rows of a variable by one step of momentum as Keras defines it, with the learning rate inside the velocity.
  ResourceSparseApplyMomentum: Updates chosen rows of a variable by one step of momentum, which follows a decaying sum of past gradients.
  ResourceSparseApplyProximalAdagrad: Updates chosen rows of a variable by one step of Adagrad, followed by L1 and L2 shrinkage.
  ResourceSparseApplyProximalGradientDescent: Updates chosen rows of a variable by one step of gradient descent, followed by L1 and L2 shrinkage.
  ResourceSparseApplyRMSProp: Updates chosen rows of a variable by one step of RMSProp, which divides by the root of a running average of squared gradients.
  SdcaFprint: Hashes each example id into the two 64-bit numbers by which the SDCA optimizer tracks it.
  SdcaOptimizer: Takes dual coordinate ascent steps for a regularized linear model, giving changes to its weights.
  SdcaOptimizerV2: Takes dual coordinate ascent steps for a regularized linear model, with its adaptive attr spelled right.
  SdcaShrinkL1: Pulls the weights of a linear model toward zero in place, as L1 regularization asks.
  Skipgram: Reads a text corpus and gives batches of word and context pairs for word2vec.
  SparseAccumulatorApplyGradient: Hands the rows of a gradient to an accumulator, which drops them if their step is stale.
  SparseAccumulatorTakeGradient: Waits for enough sparse gradients, gives their mean or sum, and empties the accumulator.
  SparseApplyAdadelta: Updates chosen rows of a ref variable by one step of Adadelta, which sizes steps by running averages of past steps and gradients.
  SparseApplyAdagrad: Updates chosen rows of a ref variable by one step of Adagrad, which divides by the root of all squared gradients so far.
  SparseApplyAdagradDA: Updates chosen rows of a ref variable by one step of Adagrad with dual averaging, which works from the sum of all gradients and regularizes.
  SparseApplyAdagradV2: Updates chosen rows of a ref variable by one step of Adagrad, with an epsilon that keeps the divisor above zero.
  SparseApplyCenteredRMSProp: Updates chosen rows of a ref variable by one step of centred RMSProp, which divides by a running estimate of the gradient's deviation.
  SparseApplyFtrl: Updates chosen rows of a ref variable by one step of FTRL, whose L1 term drives small weights to exactly zero.
  SparseApplyFtrlV2: Updates chosen rows of a ref variable by one step of FTRL, with an extra L2 term that shrinks the weights.
  SparseApplyMomentum: Updates chosen rows of a ref variable by one step of momentum, which follows a decaying sum of past gradients.
  SparseApplyProximalAdagrad: Updates chosen rows of a ref variable by one step of Adagrad, followed by L1 and L2 shrinkage.
  SparseApplyProximalGradientDescent: Updates chosen rows of a ref variable by one step of gradient descent, followed by L1 and L2 shrinkage.
  SparseApplyRMSProp: Updates chosen rows of a ref variable by one step of RMSProp, which divides by the root of a running average of squared gradients.
  SparseConditionalAccumulator: Makes a store that combines gradients given as rows, and ignores stale ones.
