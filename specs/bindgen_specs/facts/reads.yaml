# Stateful ops that give the same result for as long as nothing changes their resource.
format: 1
overlay:
  DeepCopy: {reads_only: true}
  Empty: {reads_only: true}
  LookupTableExportV2: {reads_only: true}
  LookupTableFindV2: {reads_only: true}
  LookupTableSizeV2: {reads_only: true}
  QueueIsClosedV2: {reads_only: true}
  QueueSizeV2: {reads_only: true}
  ReadVariableOp: {reads_only: true}
  ResourceGather: {reads_only: true}
  ResourceGatherNd: {reads_only: true}
  TensorArraySizeV3: {reads_only: true}
  VarIsInitializedOp: {reads_only: true}
  VariableShape: {reads_only: true}
