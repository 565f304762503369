# ${distribution}

${about.summary}

This is version ${about.version} of an add-on that bindgen wrote for the Swift package ${package.base}. Generate
it again instead of editing it.

Add both packages to your `Package.swift`, and import both modules. This one adds its wrappers to
`Ops`, and `${package.module}.sdkVersion` is its version. Before you call a wrapper, load its op library
with `Runtime.loadOpLibrary(at:)`, or register its kernel.

% if about.url:
Its repository is <${about.url}>.
% endif
The manual is `docs/swift-custom-ops.md` in bindgen's repository.

${about.terms}
