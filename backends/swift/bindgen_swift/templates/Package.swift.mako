// swift-tools-version: 6.0

import PackageDescription

let package = Package(
  name: "${distribution}",
  platforms: [.macOS(.v14)],
% if package.plugin:
  products: [
    .library(name: "${package.module}", targets: ["${package.module}"]),
    .library(name: "${package.plugin}", targets: ["${package.plugin}"]),
  ],
% else:
  products: [.library(name: "${package.module}", targets: ["${package.module}"])],
% endif
% if package.base:
  // swift-format-ignore
  dependencies: [${dependency}],
% endif
% if package.base and not package.plugin and not base_identity:
  targets: [.target(name: "${package.module}", dependencies: ["${package.base}"])]
% else:
  targets: [
% if package.plugin:
    .target(name: "${package.plugin}"),
% endif
% if base_identity:
    .target(
      name: "${package.module}",
      dependencies: [.product(name: "${package.base}", package: "${base_identity}")]
    )${"," * bool(package.plugin)}
% elif package.base:
    .target(name: "${package.module}", dependencies: ["${package.base}"]),
% else:
    .target(name: "C${package.module}"),
    .target(name: "${package.module}", dependencies: ["C${package.module}"]),
% endif
  ]
% endif
)
