# These summaries are model-written, and their category is model-labelled.
category: summary
summaries:
  AudioSummary: Encodes sounds as a TensorBoard summary, with the sample rate fixed in an attr.
  AudioSummaryV2: Encodes sounds as a serialized summary that TensorBoard can play.
  CloseSummaryWriter: Writes out what a summary writer still holds, and frees it.
  CreateSummaryDbWriter: Connects a summary writer to a SQLite database, under an experiment and a run.
  CreateSummaryFileWriter: Connects a summary writer to a new event file in a log folder.
  FlushSummaryWriter: Makes a summary writer store its queued events now.
  HistogramSummary: Encodes the distribution of a tensor's values as a serialized summary for TensorBoard.
  ImageSummary: Encodes the first few images of a batch as PNGs in a serialized summary for TensorBoard.
  ImportEvent: Appends a serialized Event message to a summary writer's log.
  MergeSummary: Combines serialized summaries into one, and fails if two use the same tag.
  ScalarSummary: Encodes tagged numbers as a serialized summary that TensorBoard can plot.
  SummaryWriter: Makes the handle of a TensorBoard log, which another op then connects to a file or database.
  TensorSummary: Encodes any tensor as a serialized summary, tagged with the node's name.
  TensorSummaryV2: Encodes any tensor as a serialized summary, with a tag and metadata for a TensorBoard plug-in.
  WriteAudioSummary: Logs sounds for TensorBoard under a tag and a step.
  WriteGraphSummary: Logs a serialized GraphDef for TensorBoard at a step.
  WriteHistogramSummary: Logs the distribution of a tensor's values for TensorBoard under a tag and a step.
  WriteImageSummary: Logs the first few images of a batch for TensorBoard under a tag and a step.
  WriteRawProtoSummary: Logs Summary messages that are already serialized, at a step.
  WriteScalarSummary: Logs one number for TensorBoard under a tag and a step.
  WriteSummary: Logs any tensor under a tag and a step, with metadata for a TensorBoard plug-in.
