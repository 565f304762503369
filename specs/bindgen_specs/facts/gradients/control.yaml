# Calls, branches and loops. A tensor without a gradient has the type `none`, and a dummy int32
# keeps its place in a function's results.
format: 1
helpers:
  zero_gradient(x, type): >-
    constant(0, int32) if type is none
    else Fill(VariableShape(x, out_type=int64), constant(0, type)) if dtype(x) == resource
    else ZerosLike(x)
  in_place_of_none(gs, xs, types): >-
    [zero_gradient(x, type) if g is none or type is none else dense(g)
      for g, x, type in zip(gs, xs, types)]
  without_dummies(gs, types): "[none if type is none else g for g, type in zip(gs, types)]"

  first_type(types): "[*[type for type in types if type is not none], none][0]"
  branch_types(columns, count): "[first_type([types[i] for types in columns]) for i in range(count)]"
  result_types(types): "[int32 if type is none else type for type in types]"
  backward_branch(f, xs, gs, types): >-
    function(xs, lambda args: in_place_of_none(pullback(f, args, gs), args, types))

  # A loop runs again to record its state before each round, and then goes through those backwards.
  # Both loops carry a count, a list for each tensor of the state, and the state or its gradients.
  # A list gives no resource back, so a handle goes into an optional first.
  stored_type(type): variant if type == resource else type
  stored(x): OptionalFromValue([x]) if dtype(x) == resource else x
  restored(x, type): >-
    OptionalGetValue(x, output_types=[resource], output_shapes=[[]])[0] if type == resource else x
  empty_history(x): EmptyTensorList(-1, -1, element_dtype=stored_type(dtype(x)))
  record_round(body, count, lists, xs): >-
    [count + 1, *[TensorListPushBack(list, stored(x)) for list, x in zip(lists, xs)],
      *call(body, xs)]
  recorded(cond, body, start, n): >-
    While(start, output_shapes=[none for _ in start],
      cond=function(start, lambda s: call(cond, s[n + 1:])),
      body=function(start, lambda s: record_round(body, s[0], s[1:n + 1], s[n + 1:])))[:n + 1]
  round_gradients(body, xs, gs, types): >-
    in_place_of_none(pullback(body, xs, without_dummies(gs, types)), xs, types)
  undo_round(body, count, popped, dtypes, gs, types): >-
    [count - 1, *[it.output_handle for it in popped],
      *round_gradients(body, [restored(it.tensor, t) for it, t in zip(popped, dtypes)], gs, types)]
  unwound(body, start, dtypes, types, n): >-
    While(start, output_shapes=[none for _ in start],
      cond=function(start, lambda s: [s[0] > 0]),
      body=function(start, lambda s: undo_round(body, s[0],
        [TensorListPopBack(list, -1, element_dtype=stored_type(t))
          for list, t in zip(s[1:n + 1], dtypes)],
        dtypes, s[n + 1:], types)))[n + 1:]
  loop_gradients(cond, body, xs, ys, gs, types): >-
    without_dummies(unwound(body, [
      *recorded(cond, body,
        [int32(0), *[empty_history(x) for x in xs], *xs], len(xs)),
      *in_place_of_none(gs, ys, types)], [dtype(x) for x in xs], types, len(xs)), types)
  # A tensor that each round overwrites still passes on the gradient of the last one.
  carried_types(body, xs, gs): >-
    [dtype(dense(g)) if type is none and g is not none else type
      for type, g in zip(gradient_types(body, xs), gs)]
  loop_gradient(cond, body, xs, ys, gs): >-
    loop_gradients(cond, body, xs, ys, gs, carried_types(body, xs, gs))
overlay:
  PartitionedCall: &call
    gradient:
      ignores: [config, config_proto, executor_type]
      args: pullback(f, args, given.output)
  StatefulPartitionedCall: *call

  If: &if
    gradient:
      ignores: [output_shapes]
      let:
        types: >-
          branch_types([gradient_types(f, input) for f in [then_branch, else_branch]], len(input))
      cond: none
      input: >-
        without_dummies(If(cond, input, Tout=result_types(types),
          then_branch=backward_branch(then_branch, input, given.output, types),
          else_branch=backward_branch(else_branch, input, given.output, types)), types)
  StatelessIf: *if

  Case: &case
    gradient:
      ignores: [output_shapes]
      let:
        types: branch_types([gradient_types(f, input) for f in branches], len(input))
      input: >-
        without_dummies(Case(branch_index, input, Tout=result_types(types),
          branches=[backward_branch(f, input, given.output, types) for f in branches]), types)
  StatelessCase: *case

  While: &while
    gradient:
      ignores: [output_shapes, parallel_iterations]
      input: loop_gradient(cond, body, input, output, given.output)
  StatelessWhile: *while

  For:
    gradient:
      let:
        state: "[start, limit, delta, *input]"
      input: >-
        loop_gradient(
          function(state, lambda s: [Sign(s[1] - s[0]) * Sign(s[2]) > 0]),
          function(state, lambda s: [s[0] + s[2], s[1], s[2], *call(body, [s[0], *s[3:]])]),
          state, [start, limit, delta, *output], [none, none, none, *given.output])[3:]
