format: 1
ops: [ops.yaml, tensorflow.pbtxt]
api-defs: [overlay.yaml]
targets: [go, python, swift]
out: sdk
exclude: [Abs]
latest_only: false
visibility: public
kernels: [Blend]
header: header.txt
lock: names.lock.json
options:
  go: {module: example.com/tf}
  python: {package: tf_ops, version: 1.2.0}
  swift.module: TFOps
