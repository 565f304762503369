# These summaries are model-written, and their category is model-labelled.
category: debugging
summaries:
  Assert: Fails with an error that shows given tensors, unless a condition holds.
  CheckNumerics: Passes a tensor through, and fails with a message if any element is NaN or infinite.
  CheckNumericsV2: Passes a tensor through, and fails on NaN or infinity with a message that tells the infinities' signs.
  CheckPinned: Passes a tensor through, and fails unless it lies in page-locked host memory.
  Copy: Duplicates a tensor on its own device so that the debugger can watch it safely.
  CopyHost: Duplicates a tensor in host memory so that the debugger can watch it safely.
  DebugGradientIdentity: Passes a tensor through, and marks it so that the debugger can find its gradient.
  DebugGradientRefIdentity: Passes a ref variable through, and marks it so that the debugger can find its gradient.
  DebugIdentity: Passes a tensor through, and sends a copy to the debugger's files or servers.
  DebugIdentityV2: Passes a tensor through, and records it in the event files of the TensorFlow 2 debugger.
  DebugIdentityV3: Passes a tensor through, and sends the debugger a copy labelled with the node and slot that it belongs to.
  DebugNanCount: Tells how many elements of a tensor are NaN, and reports that to the debugger.
  DebugNumericSummary: Gives a vector of statistics about a tensor, such as its extremes, mean and counts of special values.
  DebugNumericSummaryV2: Condenses a tensor into a short report of its health or shape, in a chosen debug mode.
  DumpTensor: Writes a tensor to a log folder, for comparing a model before and after quantization.
  Fact: Gives the fixed string "0! == 1", and serves as a sample of a user-defined op.
  Print: Passes a tensor through, and logs other tensors to standard error as it does.
  PrintV2: Writes one string to standard error, standard output, the log or a file.
