/// The element type of a tensor, numbered as in TensorFlow.
public enum DataType: Int32, CaseIterable, Sendable {
% for dtype, case, _ in dtypes:
  case ${case[1:]} = ${dtype.value}
% endfor
}

extension DataType {
  enum Family { case ${", ".join(families)} }

  var family: Family {
    switch self {
% for family, cases in families.items():
    case ${", ".join(cases)}: .${family}
% endfor
    }
  }

  var carriesGradient: Bool {
    switch self {
    case ${", ".join(carriers)}: true
    default: false
    }
  }

  /// Nil for a handle.
  var valueScalar: (any ValueScalar.Type)? {
    switch self {
% for dtype, case, scalar in dtypes:
    case ${case}: ${"nil" if dtype.family == "handle" else scalar + ".self"}
% endfor
    }
  }
}
% for dtype, case, scalar in dtypes:
% if dtype in raw_values:

/// An element of the type `${dtype.label}`, as the bits that TensorFlow stores.
public struct ${scalar}: RawRepresentable, Hashable, Sendable {
  public var rawValue: ${raw_values[dtype]}
  public init(rawValue: ${raw_values[dtype]}) { self.rawValue = rawValue }
}
% endif
% if dtype.family != "handle":

extension ${scalar}: ValueScalar {
  public typealias Leaf = ${scalar}
  public typealias OperandScalar = ${scalar}
  public typealias Quotient = ${"Double" if dtype.family in ("bool", "signed", "unsigned") else scalar}
  public static var dataType: DataType { ${case} }
}
% endif
% endfor

extension TensorFlowError {
  /// TensorFlow's status codes. The end of a dataset is `outOfRange`.
  public enum Code: Int32, Sendable {
% for name, number in codes.items():
    case ${name} = ${number}
% endfor
  }
}

extension Runtime {
  /// The version of TensorFlow that this SDK was made for.
  public static let generatedForVersion = "${version}"
}

let libraryNames = ${library_names}

enum Limit {
% for name, value in limits.items():
  static let ${name} = ${value}
% endfor
}

/// The numbers of protobuf fields.
enum Field {
% for message, numbers in fields.items():
  enum ${message} {
% for name, number in numbers.items():
    static let ${name}: UInt64 = ${number}
% endfor
  }
% endfor
}
