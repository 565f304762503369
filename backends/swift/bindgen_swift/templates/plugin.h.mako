// A shared library that links this target defines the entry point in Swift:
//
//   @_cdecl("${package.entry_point}")
//   public func loadKernels() { Kernels.load { try Kernels.register... } }
void ${package.entry_point}(void);
