format: 1
overlay:
  Blend:
    endpoints: [image.Blend, {name: Mix, deprecated: true}]
    arg_order: [weights, layers]
    description_suffix: The default mode is the mean.
    inputs: {layers: {rename: planes}}
    attrs: {mode: {default: mean}}
  Foo_Bar: {deprecated: Use Blend instead.}
