// swift-tools-version: 6.0

import PackageDescription

let package = Package(
  name: "RunningSum",
  platforms: [.macOS("15.0")],
  products: [.library(name: "RunningSumOp", type: .dynamic, targets: ["Library"])],
  dependencies: [.package(name: "TFSDK", path: "../sdk/swift")],
  targets: [
    .target(name: "RunningSum", dependencies: ["TFSDK"]),
    .executableTarget(name: "call", dependencies: ["RunningSum"]),
    .target(
      name: "Library",
      dependencies: ["RunningSum", .product(name: "TFSDKPlugin", package: "TFSDK")]
    ),
  ]
)
