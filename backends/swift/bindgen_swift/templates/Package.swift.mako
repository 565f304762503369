// swift-tools-version: 6.0

import PackageDescription

let package = Package(
  name: "${module}",
  platforms: [.macOS(.v14)],
  products: [.library(name: "${module}", targets: ["${module}"])],
  targets: [
    .target(name: "C${module}"),
    .target(name: "${module}", dependencies: ["C${module}"]),
  ]
)
