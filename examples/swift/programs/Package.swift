// swift-tools-version: 6.0

import PackageDescription

let programs = [
  "dataset-pipeline", "linear-regression", "ref-variable", "resize-jpeg", "saved-model",
  "while-loop",
]
let trainers = ["train-cnn", "train-rnn", "train-transformer"]

let package = Package(
  name: "Examples",
  platforms: [.macOS(.v14)],
  dependencies: [.package(name: "TFSDK", path: "../../../sdk/swift")],
  targets: programs.map { .executableTarget(name: $0, dependencies: ["TFSDK"]) }
    + trainers.map { .executableTarget(name: $0, dependencies: ["TFSDK", "Training"]) }
    + [.target(name: "Training", dependencies: ["TFSDK"])]
)
