# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  For:
    examples: |
      For(1, 5, 1, [0], body=lambda i=int32, total=int32: AddV2(total, i)) == [10]
  If:
    examples: |
      If(true, [[1., -2.]], Tout=[float], then_branch=lambda x=float: Square(x),
        else_branch=lambda x=float: Neg(x))
        == [[1., 4.]]
  PartitionedCall:
    examples: |
      PartitionedCall([3., 4.], Tout=[float],
        f=lambda x=float, y=float: Sqrt(AddV2(Square(x), Square(y))))
        == [5.]
  StatefulPartitionedCall:
    examples: |
      StatefulPartitionedCall([3., 4.], Tout=[float],
        f=lambda x=float, y=float: Sqrt(AddV2(Square(x), Square(y))))
        == [5.]
  StatelessIf:
    examples: |
      StatelessIf(true, [[1., -2.]], Tout=[float], then_branch=lambda x=float: Square(x),
        else_branch=lambda x=float: Neg(x))
        == [[1., 4.]]
  StatelessWhile:
    examples: |
      StatelessWhile([1], cond=lambda n=int32: Less(n, 100), body=lambda n=int32: Mul(n, 2))
        == [128]
  ToBool:
    examples: ToBool([0, 0]) == true
  While:
    examples: |
      While([1], cond=lambda n=int32: Less(n, 100), body=lambda n=int32: Mul(n, 2)) == [128]
