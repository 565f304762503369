# These summaries are model-written, and their category is model-labelled.
category: control
summaries:
  Abort: Ends the whole process at once, with an error message or with a clean exit.
  Case: Runs the one function of a list that an index selects, or the last if the index is out of range.
  ControlTrigger: Gives a graph a node that fires once its control inputs are done, even those in an untaken branch.
  DeviceIndex: Gives the position of the current device's type in a list, for choosing a branch by device.
  EagerPyFunc: Calls a Python function, registered in TensorFlow's own Python package, on eager tensors.
  Enter: Passes a tensor into the frame of a loop that is built from low-level nodes.
  Exit: Passes a tensor out of the frame of a loop that is built from low-level nodes.
  FakeParam: Stands for an output that one branch of a conditional must declare but that nobody reads.
  For: Runs a function once for each number in a range, passing its results on to the next round.
  If: Runs one of two functions on the same inputs, as a condition decides.
  LoopCond: Marks the boolean that decides whether a loop of low-level nodes goes on.
  MapDefun: Calls a function on each row of its arguments, and stacks the results.
  Merge: Passes on whichever of its inputs arrives first, with that input's position.
  MlirPassthroughOp: Carries an MLIR module through a graph, for a compiler to inline; it has no kernel.
  NextIteration: Passes a tensor on to the following round of a loop that is built from low-level nodes.
  NoOp: Gives a graph a node without effect, on which several control dependencies can be gathered.
  PartitionedCall: Calls a function without side effects, whose nodes may be spread over several devices.
  PyFunc: Calls a Python function, registered in TensorFlow's own Python package, on NumPy arrays.
  PyFuncStateless: Calls a registered Python function on NumPy arrays, and lets optimizers assume that it has no effects.
  RefEnter: Passes a ref variable into the frame of a loop that is built from low-level nodes.
  RefExit: Passes a ref variable out of the frame of a loop that is built from low-level nodes.
  RefIdentity: Passes a ref variable through without reading it, so that it can still be assigned.
  RefMerge: Passes on whichever ref variable arrives first, with that input's position.
  RefNextIteration: Passes a ref variable on to the following round of a loop of low-level nodes.
  RefSelect: Picks one of several ref variables by index, so that it can still be assigned.
  RefSwitch: Sends a ref variable to one of two outputs by a boolean, and leaves the other dead.
  StatefulPartitionedCall: Calls a function that may have side effects, and whose nodes may be spread over several devices.
  StatelessCase: Runs the one function of a list that an index selects, where none has side effects.
  StatelessIf: Runs one of two functions as a condition decides, where neither has side effects.
  StatelessWhile: Repeats a function without side effects for as long as a second function gives true.
  Switch: Sends a tensor to one of two outputs by a boolean, and leaves the other dead.
  SymbolicGradient: Differentiates a function with the runtime's own small set of rules, given its inputs and output gradients.
  SyncDevice: Waits until a device has finished all the work that was sent to it.
  Timestamp: Reads the clock when it runs, as seconds since the start of 1970 in UTC.
  ToBool: Decides whether a tensor counts as true, by a scalar's value or else by having any elements.
  While: Repeats a function on a list of tensors for as long as a second function gives true.
