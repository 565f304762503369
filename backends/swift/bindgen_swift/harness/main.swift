#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

func reply(_ words: () throws -> [String]) {
  do {
    print((["ok"] + (try words())).joined(separator: " "))
  } catch {
    let code = error is CancellationError ? .cancelled : (error as? TensorFlowError)?.code
    let message = "\(error)".split(whereSeparator: \.isNewline).joined(separator: " ")
    print("error code=\((code ?? .unknown).rawValue)", message)
  }
  fflush(nil)
}

func stop() -> Never { exit(0) }

reply {
  _ = try Graph()  // loads TensorFlow
  return []
}
Driver().serve()
