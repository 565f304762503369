import Foundation
import TFSDK
import XCTest

// Each class here sets up its process in its own way.

private func readInABranch(_ variable: Variable<Float>) throws -> AnyTensor {
  try Ops.if(
    Tensor(true), input: [], thenBranch: { [try variable.value] },
    elseBranch: { [try Tensor<Float>(0)] })[0]
}

final class TwoCPUTests: XCTestCase {
  func testEqualFunctionsOnTwoDevices() throws {
    try Runtime.open(libraryAt: environment("TENSORFLOW_LIBRARY"), logLevel: .fatal)
    expectError(.failedPrecondition, "before the library") { try Runtime.open(logLevel: .info) }
    try Runtime.configure(RuntimeOptions(intraOpThreads: 3, cpuCount: 2))
    for number in 0..<2 {
      let variable = try withDevice("/CPU:\(number)") { try Variable(Tensor(Float(number + 1))) }
      XCTAssert(variable.handle.device.hasSuffix("CPU:\(number)"))
      try expect(Function { [try variable.value] }()[0], [Float(number + 1)])
      try expect(readInABranch(variable), [Float(number + 1)])
    }
    expectError(.failedPrecondition, "intraOpThreads") {
      try Session(Graph(), options: RuntimeOptions(intraOpThreads: 4))
    }
  }
}

final class SessionOptionTests: XCTestCase {
  func testThreadsAndSoftPlacement() throws {
    let graph = try Graph()
    let y = try graph.build { try withDevice("/GPU:0") { try Ops.neg(floats(1)) } }
    let session = try Session(graph, options: RuntimeOptions(intraOpThreads: 30))
    try expect(session.run(y), [Float(-1)])
    XCTAssertGreaterThan(try threadCount(), 30)
    expectError(.invalidArgument, "Cannot assign a device") {
      try Session(graph, options: RuntimeOptions(softPlacement: false)).run(y)
    }
  }
}

final class AcceleratorTests: XCTestCase {
  func testBranchesAndScopesRunOpsThatOnlyTheCPUHas() throws {
    expectError(.invalidArgument, "has no SE_InitPlugin") {
      try Runtime.loadPluggableDevice(at: "libm.so.6")
    }
    setenv("MOCK_DEVICES", "3", 1)
    try Runtime.loadPluggableDevice(at: environment("MOCK_DEVICE"))
    try Runtime.configure(RuntimeOptions(visibleDevices: [2], memoryGrowth: true))
    XCTAssertEqual(try Runtime.devices.count, 2)
    let total = try Variable(Tensor<Float>(0))
    _ = try Ops.while(
      [Tensor<Int32>(0)], cond: { (i: Tensor<Int32>) in [try i .< 50] },
      body: { (i: Tensor<Int32>) in
        try total.assign(total + Ops.cast(Ops.stringLength("ab"), dstT: Float.self))
        return [try i + 1]
      })
    try expect(total.value, [Float(100)])
    let device = try XCTUnwrap(Runtime.devices.first { !$0.contains("CPU") })
    try expect(readInABranch(Variable(Tensor(4))), [Float(4)])
    let word = try Tensor("abc")
    let length = try Ops.if(
      Tensor(true), input: [], thenBranch: { [try Ops.stringLength(word)] },
      elseBranch: { [try Tensor<Int32>(0)] })
    try expect(length[0], [Int32(3)])
    try expect(withDevice(device) { try Ops.stringLength(word) }, [Int32(3)])
    expectError(.failedPrecondition, "before the first") {
      try Runtime.loadPluggableDevice(at: environment("MOCK_DEVICE"))
    }
  }
}

final class HiddenAcceleratorTests: XCTestCase {
  func testNoVisibleDevice() throws {
    try Runtime.loadPluggableDevice(at: environment("MOCK_DEVICE"))
    try Runtime.configure(RuntimeOptions(visibleDevices: []))
    XCTAssertEqual(try Runtime.devices.count, 1)
  }
}

final class OldLibraryTests: XCTestCase {
  func testWhatItLacksNamesBothVersions() throws {
    try Runtime.open(libraryAt: environment("OLD_LIBRARY"))
    let versions =
      "\(try Runtime.version); this SDK was made for TensorFlow \(Runtime.generatedForVersion)"
    let x = try Tensor<Float>([[3]])
    expectError(.invalidArgument, versions) { try Tensor(Int2(rawValue: 1)) }
    expectError(.invalidArgument, versions) { try Ops.matMul(x, x, gradA: true) }
    expectError(.notFound, versions) { try Call("GlobalShuffleDataset").runForEffect() }

    let square = try Function.typed { (x: Tensor<Float>) in try matmul(x, x) }
    try expect(valueWithGradient(at: x) { try square(Ops.matMul($0, $0)) }.gradient, [Float(108)])
    try expect(readInABranch(Variable(Tensor(4))), [Float(4)])
  }
}

final class CancellationTests: XCTestCase {
  private func expectCancellation(of body: @escaping @Sendable () throws -> Void) async throws {
    let task = Task.detached(operation: body)
    // On a slow machine the call may not have begun, and must then end at once.
    usleep(500_000)
    task.cancel()
    guard case .failure(is CancellationError) = await task.result else {
      return XCTFail("\(await task.result)")
    }
  }

  func testAnEndlessLoop() async throws {
    try await expectCancellation {
      _ = try Ops.while(
        [Tensor<Float>(1)], cond: { (x: Tensor<Float>) in [try x .> 0] },
        body: { (x: Tensor<Float>) in [try x + 1] })
    }
  }

  func testNoItemIsLost() async throws {
    let queue = try Ops.fifoQueueV2(componentTypes: [.float])
    try await expectCancellation { _ = try Ops.queueDequeueV2(queue, componentTypes: [.float]) }
    try Ops.queueEnqueueV2(queue, components: [floats(7)])
    try expect(Ops.queueDequeueV2(queue, componentTypes: [.float])[0], [Float(7)])
  }
}
