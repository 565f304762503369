% if package.base:
import ${package.base}

% endif
extension Rulebook {
% for name, routine in helpers.items():
  static let ${name} = "${routine}"
% endfor
  /// The facts and gradients of the ops of ${package.module}.
  ${"public " if package.base else ""}static let ${package.rulebook} = Rulebook(
    """

% for line in lines:
    ${line}
% endfor
    """)
}
