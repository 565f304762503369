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
  dependencies: [.package(name: "${package.base}", path: ${package.base_path})],
% endif
% if package.base and not package.plugin:
  targets: [.target(name: "${package.module}", dependencies: ["${package.base}"])]
% else:
  targets: [
% if package.plugin:
    .target(name: "${package.plugin}"),
% endif
% if package.base:
    .target(name: "${package.module}", dependencies: ["${package.base}"]),
% else:
    .target(name: "C${package.module}"),
    .target(name: "${package.module}", dependencies: ["C${package.module}"]),
% endif
  ]
% endif
)
