import RunningSum
import TFSDK

/// The target TFSDKPlugin calls this when the shared library is loaded.
@_cdecl("TFSDK_load_kernels")
public func loadKernels() { Kernels.load(registerKernels) }
