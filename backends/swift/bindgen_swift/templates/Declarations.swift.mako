% if package.base:
import ${package.base}

% endif
// Each protocol here admits one set of element types, and is named after that set.
% for constraint in constraints:

/// Admits ${", ".join(constraint.scalars)}.
${inheritance("public protocol " + constraint.name, constraint.parents)}
% endfor
% for scalar, protocols in conformances.items():

${inheritance("extension " + scalar, protocols)}
% endfor
% for parent, name in namespaces:

extension ${parent} {
  /// A namespace of ${"enums" if parent == "Options" else "other names for wrappers"}.
  public enum ${name} {}
}
% endfor
