# These summaries are model-written, and their category is model-labelled.
category: io
summaries:
  FileSystemSetConfiguration: Passes a key and a value to the file system that serves a URL scheme.
  FixedLengthRecordReader: Makes a reader that cuts files into records of one size, after a header, by way of a ref handle.
  FixedLengthRecordReaderV2: Makes a reader that cuts files into records of one size, after a header.
  IdentityReader: Makes a reader that gives each queued string back as both key and value, by way of a ref handle.
  IdentityReaderV2: Makes a reader that gives each queued string back as both key and value.
  LMDBReader: Makes a reader that gives the keys and values stored in LMDB databases.
  LoadAndRemapMatrix: Reads a matrix from a checkpoint with its rows and columns rearranged, filling in those that are new.
  MatchingFiles: Lists the paths that fit one or more wildcard patterns, sorted.
  MergeV2Checkpoints: Combines checkpoints that were written as separate shards under one prefix.
  ReadFile: Loads a whole file into one string.
  ReaderNumRecordsProduced: Counts the records that a reader has handed out so far, by way of a ref handle.
  ReaderNumRecordsProducedV2: Counts the records that a reader has handed out so far.
  ReaderNumWorkUnitsCompleted: Counts the files, or other queued items, that a reader has finished, by way of a ref handle.
  ReaderNumWorkUnitsCompletedV2: Counts the files, or other queued items, that a reader has finished.
  ReaderRead: Takes one record from a reader, which fetches the next file name from a queue when it needs one, by way of a ref handle.
  ReaderReadUpTo: Takes at most a given number of records from a reader, which fetches file names from a queue, by way of a ref handle.
  ReaderReadUpToV2: Takes at most a given number of records from a reader, which fetches file names from a queue.
  ReaderReadV2: Takes one record from a reader, which fetches the next file name from a queue when it needs one.
  ReaderReset: Makes a reader forget its current file and its counts, by way of a ref handle.
  ReaderResetV2: Makes a reader forget its current file and its counts.
  ReaderRestoreState: Moves a reader back to a position that was saved as a string, by way of a ref handle.
  ReaderRestoreStateV2: Moves a reader back to a position that was saved as a string.
  ReaderSerializeState: Saves a reader's position as a string, if that kind of reader can, by way of a ref handle.
  ReaderSerializeStateV2: Saves a reader's position as a string, if that kind of reader can.
  RecordInput: Gives shuffled batches of records from the TFRecord files that fit a pattern.
  Restore: Reads one tensor by name from a checkpoint in the old format.
  RestoreSlice: Reads part of one tensor by name from a checkpoint in the old format.
  RestoreV2: Reads tensors, or slices of them, by name from the checkpoint at a path prefix.
  Save: Writes named tensors to one file in the old checkpoint format.
  SaveSlices: Writes named parts of larger tensors to one file in the old checkpoint format.
  SaveV2: Writes named tensors, or slices of them, to the index and data files of a checkpoint.
  ShardedFilename: Builds the file name of one shard, in the form name-00001-of-00004.
  ShardedFilespec: Builds the wildcard pattern that fits the file names of all shards.
  TFRecordReader: Makes a reader that gives the records of TFRecord files, which may be compressed, by way of a ref handle.
  TFRecordReaderV2: Makes a reader that gives the records of TFRecord files, which may be compressed.
  TextLineReader: Makes a reader that gives text files line by line, optionally skipping a header, by way of a ref handle.
  TextLineReaderV2: Makes a reader that gives text files line by line, optionally skipping a header.
  WholeFileReader: Makes a reader that gives each file's name as a key and all its bytes as the value, by way of a ref handle.
  WholeFileReaderV2: Makes a reader that gives each file's name as a key and all its bytes as the value.
  WriteFile: Stores a string as a file, replacing any old one and making missing folders.
