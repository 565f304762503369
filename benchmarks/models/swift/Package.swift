// swift-tools-version: 6.0

import PackageDescription

// model_clients.py copies this package to a folder beside the SDK that it generates.
let package = Package(
  name: "Client",
  platforms: [.macOS(.v14)],
  dependencies: [.package(name: "TFSDK", path: "../sdk/swift")],
  targets: [.executableTarget(name: "client", dependencies: ["TFSDK"])]
)
