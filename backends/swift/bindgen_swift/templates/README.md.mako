# ${distribution}

${about.summary}

This is version ${about.version} of a package for Swift 6 that bindgen wrote. Generate it again instead of
editing it.

<%include file="Use.md.mako"/>
```swift
import ${package.module}

print(sdkVersion)  // ${about.version}
let x = try Tensor<Float>([1, 2, 3])
% if about.add:
print(try ${about.add}(x, x).scalars)  // [2.0, 4.0, 6.0]
% else:
print(try x.scalars)  // [1.0, 2.0, 3.0]
% endif
```

Building needs no flags and no TensorFlow. A program opens TensorFlow's C library when it first
uses it: the one that the process has loaded already, or else the path in `TENSORFLOW_LIBRARY`, or
else the system's `libtensorflow`. `bindgen locate` prints the path of the library in an installed
TensorFlow wheel.

The manual is `docs/swift.md` in bindgen's repository.

${about.terms}
