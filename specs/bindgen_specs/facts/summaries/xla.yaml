# These summaries are model-written, and their category is model-labelled.
category: xla
summaries:
  AssignVariableXlaConcatND: Assembles a grid of tiles into one tensor, trims its padding, and stores it in a variable.
  ReadVariableXlaSplitND: Pads a variable's value and cuts it into a grid of equal tiles.
  XlaAllReduce: Combines a tensor across groups of replicas in a compiled program, and gives each the result.
  XlaBroadcastHelper: Reshapes the operand of lower rank so that two tensors broadcast along stated axes, as XLA requires.
  XlaCallModule: Runs a serialized StableHLO program, such as one that was exported from JAX.
  XlaClusterOutput: Marks a tensor as a result that leaves a cluster of compiled nodes.
  XlaConcatND: Assembles a grid of equal tiles into one tensor, and trims its padding.
  XlaConv: Applies XLA's general convolution, with free choice of axes, dilations and feature groups.
  XlaConvV2: Applies XLA's general convolution, with batch groups and a result dtype that may differ from the inputs'.
  XlaCustomCall: Calls a native routine, registered with XLA under a name, that gives one tensor.
  XlaCustomCallV2: Calls a native routine, registered with XLA under a name, that may give several tensors and have effects.
  XlaDequantize: Unpacks four 8-bit values from each 32-bit integer, and maps them to bfloat16 within a range.
  XlaDot: Contracts two tensors over stated axes in a compiled program, with optional batch axes.
  XlaDotV2: Contracts two tensors over stated axes, with a result dtype that may differ from the inputs'.
  XlaDynamicSlice: Cuts out a box of constant size at a start that is known only at run time, and is clamped to fit.
  XlaDynamicUpdateSlice: Gives a copy of a tensor with a box replaced, at a start that is known only at run time.
  XlaEinsum: Multiplies and sums two tensors over axes that an equation names, in a compiled program.
  XlaGather: Collects slices at many start positions, with XLA's general mapping of axes.
  XlaHostCompute: Hands tensors from a compiled program to a part of the graph on the host, and waits for its results.
  XlaIf: Runs one of two functions inside a compiled program, as a condition decides.
  XlaKeyValueSort: Orders keys along the last axis in a compiled program, moving their values with them.
  XlaLaunch: Compiles a function with XLA and runs it, with constants, arguments and resources as separate lists.
  XlaLaunchV2: Compiles a function with XLA and runs it, with attrs that say which arguments are constants or resources.
  XlaOptimizationBarrier: Passes tensors through, and keeps the compiler from moving computations across this point.
  XlaPad: Adds a value before, after and between the elements of each axis; a negative edge amount trims.
  XlaRecv: Waits in a compiled program for the tensor that another one sends under a name.
  XlaRecvFromHost: Waits in a compiled program for the tensor that the host sends under a key.
  XlaReduce: Folds a tensor along stated axes with a given function, from a starting value.
  XlaReducePrecision: Rounds floats as if they had fewer exponent and mantissa bits, keeping their dtype.
  XlaReduceScatter: Combines a tensor across groups of replicas in a compiled program, and leaves each a slice.
  XlaReduceWindow: Folds each sliding window of a tensor with a given function, as a general form of pooling.
  XlaRemoveDynamicDimensionSize: Makes an axis whose size was set at run time count as its full static size again.
  XlaReplicaId: Tells a compiled program which of its replicas is running.
  XlaRngBitGenerator: Draws random bits from an explicit state with a chosen algorithm, and gives the next state.
  XlaScatter: Merges updates into slices of a tensor with a given function, with XLA's general mapping of axes.
  XlaSelectAndScatter: Picks one element of each window with a function and adds a value there, as a pooling gradient does.
  XlaSelfAdjointEig: Finds the eigenvalues and eigenvectors of Hermitian matrices by Jacobi iteration, in a compiled program.
  XlaSend: Offers a tensor under a name from one compiled program to another.
  XlaSendToHost: Offers a tensor under a key from a compiled program to the host.
  XlaSetBound: Passes an integer through, and tells the compiler the most that it can be.
  XlaSetDynamicDimensionSize: Gives an axis a size that is known only at run time, with its static size as the bound.
  XlaSharding: Passes a tensor through, and tells the compiler how to divide it among devices.
  XlaSort: Orders the last axis of a tensor from least to greatest, in a compiled program.
  XlaSplitND: Pads a tensor and cuts it into a grid of equal tiles, listed in row-major order.
  XlaSpmdFullToShardShape: Leaves automatic partitioning, so that the following ops see only this device's shard.
  XlaSpmdShardToFullShape: Returns to automatic partitioning, so that the following ops see the whole tensor again.
  XlaSvd: Finds the singular values and vectors of matrices by Jacobi iteration, in a compiled program.
  XlaVariadicReduce: Folds several tensors of one dtype together along stated axes, with one function.
  XlaVariadicReduceV2: Folds several tensors of any dtypes together along stated axes, with one function.
  XlaVariadicSort: Orders several tensors together along an axis, by a given comparison function.
  XlaWhile: Repeats a function inside a compiled program for as long as a second function gives true.
