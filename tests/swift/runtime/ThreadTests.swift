import Foundation
import TFSDK
import XCTest

final class ThreadTests: XCTestCase {
  func testManyTasksShareTensorsAVariableAndAFunction() async throws {
    let (one, total) = try (floats(1), variable(floats(0)))
    try await withThrowingTaskGroup(of: Void.self) { group in
      for task in 0..<16 {
        group.addTask {
          let next = try Function { (x: Tensor<Float>) in [try Ops.addV2(x, one)] }
          for _ in 0..<200 {
            try Ops.assignAddVariableOp(total, value: one)
            try expect(next([floats(Float(task))])[0], [Float(task + 1)])
            XCTAssertThrowsError(try Ops.matMul(one, one))
          }
        }
      }
      try await group.waitForAll()
    }
    try expect(read(total), [Float(3200)])
  }

  func testManyTasksShareAGraphAndASession() async throws {
    let graph = try Graph()
    let (x, session) = try (graph.placeholder(Float.self), Session(graph))
    try await withThrowingTaskGroup(of: Void.self) { group in
      for task in 0..<8 {
        group.addTask {
          for _ in 0..<10 {
            let y = try Ops.mul(x, floats(Float(task)))
            try expect(session.run(y, feeds: [x: floats(2)]), [Float(2 * task)])
          }
        }
      }
      try await group.waitForAll()
    }
    XCTAssertEqual(Set(graph.nodes.map(\.name)).count, 161)
  }

  func testABlockedOpHoldsNoLockAndScopesStayOnTheirThread() throws {
    let queue = try Ops.fifoQueueV2(componentTypes: [.float])
    let (started, done) = (DispatchSemaphore(value: 0), expectation(description: "dequeued"))
    Thread.detachNewThread {
      started.signal()
      let item = try? Ops.queueDequeueV2(queue, componentTypes: [.float])[0].typed(as: Float.self)
      XCTAssertEqual(try? item?.scalars, [6])
      done.fulfill()
    }
    try Graph().build {
      started.wait()
      Thread.sleep(forTimeInterval: 0.05)
    }
    try Ops.queueEnqueueV2(queue, components: [floats(6)])
    wait(for: [done], timeout: 120)
  }
}

/// This needs a process of its own, in which no eager op has run.
final class DeviceTests: XCTestCase {
  func testDeviceScopes() async throws {
    // A ConfigProto with device_count { key: "CPU" value: 2 }.
    let twoCPUs: [UInt8] = [0x0a, 7, 0x0a, 3] + "CPU".utf8 + [0x10, 2]
    try Runtime.configure(twoCPUs)
    expectError(.failedPrecondition, "already started") { try Runtime.configure([]) }
    let devices = try Runtime.devices.filter { $0.contains("CPU") }
    XCTAssertEqual(devices.count, 2)
    XCTAssert(try Runtime.version.hasPrefix("2."))

    let x = try floats(1)
    let placed = try withDevice("/CPU:1") {
      try [Ops.neg(x), withDevice("/CPU:0") { try Ops.neg(x) }, Ops.neg(x)]
    }
    XCTAssertEqual(placed.map(\.device), [devices[1], devices[0], devices[1]])
    try expect(placed[0], [Float(-1)])
    XCTAssertEqual(try Ops.neg(x).device, devices[0])
    let inChild = try await withDevice("/CPU:1") {
      async let child = Ops.neg(x)
      return try await child
    }
    XCTAssertEqual(inChild.device, devices[1])
    for name in ["", "/", devices[0], "/device:CPU", "/cpu:*", "/job:localhost/task:0"] {
      try expect(withDevice(name) { try Ops.neg(x) }, [Float(-1)])
    }
    for name in ["nonsense", "CPU:0", "/CPU", "/CPU:-1", "/device:", "/CPU:0/", "/CPU:0\0"] {
      expectError(.invalidArgument, "not a device name") { try withDevice(name) {} }
    }
    XCTAssertEqual(try withDevice("/CPU:7") { try Ops.neg(x) }.device, devices[0])

    let graph = try Graph()
    let y = try graph.build { try withDevice("/device:CPU:1") { try Ops.neg(x) } }
    XCTAssertEqual(y.device, "/device:CPU:1")
    try expect(Session(graph, configuration: twoCPUs).run(y), [Float(-1)])
  }
}
