# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  ResourceApplyAdagradV2:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      squares = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(squares, [0., 0., 0.])
      ResourceApplyAdagradV2(weights, squares, 0.1, 1e-07, [1., -2., 4.])
      ReadVariableOp(weights, dtype=float) == [0.9, 2.1, 2.9]
  ResourceApplyAdam:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      m = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(m, [0., 0., 0.])
      v = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(v, [0., 0., 0.])
      ResourceApplyAdam(weights, m, v, 0.9, 0.999, 0.1, 0.9, 0.999, 1e-07, [1., -2., 4.])
      ReadVariableOp(weights, dtype=float) == [0.9, 2.1, 2.9]
  ResourceApplyGradientDescent:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceApplyGradientDescent(weights, 0.1, [1., -2., 4.])
      ReadVariableOp(weights, dtype=float) == [0.9, 2.2, 2.6]
  ResourceApplyKerasMomentum:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      velocity = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(velocity, [0., 0., 0.])
      ResourceApplyKerasMomentum(weights, velocity, 0.1, [1., -2., 4.], 0.9)
      ReadVariableOp(weights, dtype=float) == [0.9, 2.2, 2.6]
  ResourceApplyMomentum:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      velocity = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(velocity, [0., 0., 0.])
      ResourceApplyMomentum(weights, velocity, 0.1, [1., -2., 4.], 0.9)
      ReadVariableOp(weights, dtype=float) == [0.9, 2.2, 2.6]
  ResourceApplyProximalGradientDescent:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      ResourceApplyProximalGradientDescent(weights, 0.1, 1., 0., [1., -2., 4.])
      ReadVariableOp(weights, dtype=float) == [0.8, 2.1, 2.5]
  ResourceApplyRMSProp:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      squares = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(squares, [0., 0., 0.])
      velocity = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(velocity, [0., 0., 0.])
      ResourceApplyRMSProp(weights, squares, velocity, 0.1, 0.9, 0., 1e-07, [1., -2., 4.])
      ReadVariableOp(weights, dtype=float) == [0.6838, 2.316, 2.684]
  ResourceSparseApplyAdagradV2:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      squares = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(squares, [0., 0., 0.])
      ResourceSparseApplyAdagradV2(weights, squares, 0.1, 1e-07, [4.], [2])
      ReadVariableOp(weights, dtype=float) == [1., 2., 2.9]
  ResourceSparseApplyMomentum:
    examples: |
      weights = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(weights, [1., 2., 3.])
      velocity = VarHandleOp(dtype=float, shape=[3])
      AssignVariableOp(velocity, [0., 0., 0.])
      ResourceSparseApplyMomentum(weights, velocity, 0.1, [4.], [2], 0.9)
      ReadVariableOp(weights, dtype=float) == [1., 2., 2.6]
