# These summaries are model-written, and their category is model-labelled.
category: distributed
summaries:
  CollectiveAllToAllV2: Sends one slice of a tensor to each device of a group and receives one from each, by group keys.
  CollectiveAllToAllV3: Sends one slice of a tensor to each device of a group and receives one from each, by a communicator.
  CollectiveAssignGroupV2: Works out the size and key of the group that a device belongs to in a table of groups.
  CollectiveBcastRecv: Waits for the tensor that one device sends to its whole group, with the group fixed in attrs.
  CollectiveBcastRecvV2: Waits for the tensor that one device sends to its whole group, with the group given as tensors.
  CollectiveBcastSend: Sends a tensor to every other device of a group that is fixed in attrs.
  CollectiveBcastSendV2: Sends a tensor to every other device of a group that is given as tensors.
  CollectiveGather: Gives every device of a group all their tensors joined end to end, with the group fixed in attrs.
  CollectiveGatherV2: Gives every device of a group all their tensors joined end to end, with the group given as tensors.
  CollectiveInitializeCommunicator: Joins a group of devices at a given rank, and gives the handle that the V3 collective ops take.
  CollectiveReduce: Combines one tensor from each device of a group and gives all the result, with the group fixed in attrs.
  CollectiveReduceScatterV2: Combines one tensor from each device of a group, and gives each device its own slice of the result.
  CollectiveReduceV2: Combines one tensor from each device of a group and gives all the result, with the group given as tensors.
  CollectiveReduceV3: Combines one tensor from each device of a communicator's group, and gives all the result.
  CopyToMesh: Moves a DTensor onto another mesh of devices.
  CopyToMeshGrad: Moves a gradient back onto the mesh from which `CopyToMesh` took its input.
  DTensorAllGather: Collects the shards of a DTensor from other devices, so that its layout becomes less divided.
  DTensorAllReduce: Combines the local values of a DTensor across groups of devices, and gives each the result.
  DTensorAllScatter: Keeps each device's own part of a replicated DTensor, so that its layout becomes more divided.
  DTensorAllToAll: Exchanges the shards of a DTensor between devices, so that another axis becomes the divided one.
  DTensorReduceScatter: Combines the local values of a DTensor across groups of devices, and leaves each a slice.
  DTensorRestoreV2: Reads tensors from a checkpoint straight into given DTensor shapes and layouts.
  DeleteRpcFutureResource: Frees the pending result that `RpcCall` gave.
  NcclAllReduce: Combines one tensor from each of several GPUs through NVIDIA's library, and gives each the result.
  NcclBroadcast: Copies a tensor from one GPU to all the GPUs that read it, through NVIDIA's library.
  NcclReduce: Combines tensors from several GPUs onto one, through NVIDIA's library.
  Recv: Waits for the tensor that a matching `Send` on another device offers under a name.
  Relayout: Redistributes a DTensor over its devices according to a new layout.
  RelayoutLike: Redistributes a DTensor over its devices to match the layout of another.
  RemoteCall: Calls a function on the device that a string names, which may be in another process.
  RpcCall: Starts a call of a named method on a remote server, and gives a handle to its pending result.
  RpcCheckStatus: Waits for a remote call to end, and gives its error code and message.
  RpcClient: Connects to a server of remote functions, and can list the methods that it offers.
  RpcGetValue: Waits for a remote call to end, and gives the tensors that it returned.
  RpcServer: Makes a gRPC server, not yet started, that will offer functions at an address.
  RpcServerRegister: Offers a function under a method name on a server that has not started yet.
  RpcServerStart: Makes a server begin to answer calls of its registered functions.
  Send: Offers a tensor under a name to a matching `Recv` on another device.
  WorkerHeartbeat: Answers a coordinator's periodic health check, and can tell the worker to shut down.
