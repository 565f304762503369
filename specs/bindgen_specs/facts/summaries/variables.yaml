# These summaries are model-written, and their category is model-labelled.
category: variables
summaries:
  Assign: Overwrites a ref variable with a value, and passes the variable on.
  AssignAdd: Increases a ref variable by a value, and passes the variable on.
  AssignAddVariableOp: Increases a variable in place by a tensor of the same shape.
  AssignSub: Decreases a ref variable by a value, and passes the variable on.
  AssignSubVariableOp: Decreases a variable in place by a tensor of the same shape.
  AssignVariableOp: Stores a tensor in a variable, which also gives a new variable its first value.
  ConsumeMutexLock: Takes the lock that `MutexLock` gave, so that a graph holds it until this node has run.
  CountUpTo: Adds 1 to a scalar ref variable and gives its old value, failing once it has reached a limit.
  DeleteSessionTensor: Discards a tensor that a session was keeping between runs.
  DestroyResourceOp: Frees the variable, table or other resource behind a handle, after which using it is an error.
  DestroyTemporaryVariable: Ends the life of a `TemporaryVariable`, and gives what it last held.
  DisableCopyOnRead: Stops a variable from copying its value on each read, which sparse updates had switched on.
  GetSessionHandle: Keeps a tensor in the session between runs, and gives a string that names it.
  GetSessionHandleV2: Keeps a tensor in the session between runs, and gives a resource handle to it.
  GetSessionTensor: Fetches a tensor that a session kept from an earlier run.
  IsVariableInitialized: Tells whether a ref variable has been given a value yet.
  MutexLock: Waits for a mutex, and gives a tensor that holds the lock for as long as it lives.
  MutexV2: Makes a lock that lets only one part of a program run at a time.
  ReadVariableOp: Gives what a variable holds now, as a tensor that later writes do not change.
  ResourceCountUpTo: Adds 1 to a scalar variable and gives its old value, failing once it has reached a limit.
  ResourceGather: Picks rows of a variable by index without copying the rest, as an embedding lookup does.
  ResourceGatherNd: Picks elements or slices of a variable by their coordinates.
  ResourceScatterAdd: Adds values to chosen rows of a variable, in place.
  ResourceScatterDiv: Divides chosen rows of a variable by values, in place.
  ResourceScatterMax: Raises chosen rows of a variable to given values, where those are larger.
  ResourceScatterMin: Lowers chosen rows of a variable to given values, where those are smaller.
  ResourceScatterMul: Multiplies chosen rows of a variable by values, in place.
  ResourceScatterNdAdd: Adds values to the elements or slices at given coordinates of a variable, in place.
  ResourceScatterNdMax: Raises the elements or slices at given coordinates of a variable to given values, where those are larger.
  ResourceScatterNdMin: Lowers the elements or slices at given coordinates of a variable to given values, where those are smaller.
  ResourceScatterNdSub: Subtracts values from the elements or slices at given coordinates of a variable, in place.
  ResourceScatterNdUpdate: Overwrites the elements or slices at given coordinates of a variable with new values.
  ResourceScatterSub: Subtracts values from chosen rows of a variable, in place.
  ResourceScatterUpdate: Overwrites chosen rows of a variable with new values.
  ResourceStridedSliceAssign: Overwrites a strided range of a variable in place.
  ScatterAdd: Adds values to chosen rows of a ref variable, in place.
  ScatterDiv: Divides chosen rows of a ref variable by values, in place.
  ScatterMax: Raises chosen rows of a ref variable to given values, where those are larger.
  ScatterMin: Lowers chosen rows of a ref variable to given values, where those are smaller.
  ScatterMul: Multiplies chosen rows of a ref variable by values, in place.
  ScatterNdAdd: Adds values to the elements or slices at given coordinates of a ref variable, in place.
  ScatterNdMax: Raises the elements or slices at given coordinates of a ref variable to given values, where those are larger.
  ScatterNdMin: Lowers the elements or slices at given coordinates of a ref variable to given values, where those are smaller.
  ScatterNdSub: Subtracts values from the elements or slices at given coordinates of a ref variable, in place.
  ScatterNdUpdate: Overwrites the elements or slices at given coordinates of a ref variable with new values.
  ScatterSub: Subtracts values from chosen rows of a ref variable, in place.
  ScatterUpdate: Overwrites chosen rows of a ref variable with new values.
  StridedSliceAssign: Overwrites a strided range of a ref variable in place.
  TemporaryVariable: Makes a ref variable that serves as scratch space for one run of a graph.
  VarHandleOp: Makes a variable of a dtype and shape, which has no value until one is assigned.
  VarIsInitializedOp: Tells whether a variable has been given a value yet.
  Variable: Makes a ref variable, in an early form that cannot tell a scalar from an unknown shape.
  VariableShape: Lists the size of each axis of a variable's value, without reading the value.
  VariableV2: Makes a ref variable, whose value a session keeps from one run to the next.
