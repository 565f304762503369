# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  AssignAddVariableOp:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      AssignAddVariableOp(weights, [10., 20., 30.])
      ReadVariableOp(weights, dtype=float) == [11., 22., 33.]
  AssignSubVariableOp:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      AssignSubVariableOp(weights, [10., 20., 30.])
      ReadVariableOp(weights, dtype=float) == [-9., -18., -27.]
  AssignVariableOp:
    examples: &AssignVariableOp |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ReadVariableOp(weights, dtype=float) == [1., 2., 3.]
  ReadVariableOp:
    examples: *AssignVariableOp
  ResourceGather:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceGather(weights, [2, 0], dtype=float) == [3., 1.]
  ResourceGatherNd:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceGatherNd(weights, [[2], [0]], dtype=float) == [3., 1.]
  ResourceScatterAdd:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceScatterAdd(weights, [0, 2], [4., 2.])
      ReadVariableOp(weights, dtype=float) == [5., 2., 5.]
  ResourceScatterDiv:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceScatterDiv(weights, [0, 2], [4., 2.])
      ReadVariableOp(weights, dtype=float) == [0.25, 2., 1.5]
  ResourceScatterMax:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceScatterMax(weights, [0, 2], [4., 2.])
      ReadVariableOp(weights, dtype=float) == [4., 2., 3.]
  ResourceScatterMin:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceScatterMin(weights, [0, 2], [4., 2.])
      ReadVariableOp(weights, dtype=float) == [1., 2., 2.]
  ResourceScatterMul:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceScatterMul(weights, [0, 2], [4., 2.])
      ReadVariableOp(weights, dtype=float) == [4., 2., 6.]
  ResourceScatterNdAdd:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceScatterNdAdd(weights, [[0], [2]], [4., 2.])
      ReadVariableOp(weights, dtype=float) == [5., 2., 5.]
  ResourceScatterNdSub:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceScatterNdSub(weights, [[0], [2]], [4., 2.])
      ReadVariableOp(weights, dtype=float) == [-3., 2., 1.]
  ResourceScatterNdUpdate:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceScatterNdUpdate(weights, [[0], [2]], [4., 2.])
      ReadVariableOp(weights, dtype=float) == [4., 2., 2.]
  ResourceScatterSub:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceScatterSub(weights, [0, 2], [4., 2.])
      ReadVariableOp(weights, dtype=float) == [-3., 2., 1.]
  ResourceScatterUpdate:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceScatterUpdate(weights, [0, 2], [4., 2.])
      ReadVariableOp(weights, dtype=float) == [4., 2., 2.]
  ResourceStridedSliceAssign:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceStridedSliceAssign(weights, [1], [3], [1], [8., 9.])
      ReadVariableOp(weights, dtype=float) == [1., 8., 9.]
  VarHandleOp:
    examples: *AssignVariableOp
  VarIsInitializedOp:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      VarIsInitializedOp(weights) == false
  VariableShape:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      VariableShape(weights) == [3]
