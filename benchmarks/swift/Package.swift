// swift-tools-version: 6.0

import PackageDescription

// swift_sdk.py copies this package to a folder beside the SDK that it generates.
let package = Package(
  name: "Benchmarks",
  platforms: [.macOS(.v14)],
  dependencies: [.package(name: "TFSDK", path: "../swift")],
  targets: [.target(name: "Timing")]
    + ["calls", "copies", "kernel", "steps"].map {
      .executableTarget(name: $0, dependencies: ["TFSDK", "Timing"])
    }
)
