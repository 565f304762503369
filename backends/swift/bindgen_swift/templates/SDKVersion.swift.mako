/// The version of this package.
public let sdkVersion = "${about.version}"
