% if about.url:
Add the package to your `Package.swift`:

```swift
dependencies: [.package(url: "${about.url}", from: "${about.version}")],
targets: [
  .executableTarget(
    name: "App", dependencies: [.product(name: "${package.module}", package: "${identity}")])
]
```

To use this folder instead:
% else:
Add the package to your `Package.swift`:
% endif

```swift
dependencies: [.package(name: "${package.module}", path: "path/to/this/folder")],
targets: [.executableTarget(name: "App", dependencies: ["${package.module}"])]
```
