# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  ReadFile:
    examples: &ReadFile |
      WriteFile("note.txt", "hello")
      ReadFile("note.txt") == "hello"
  RestoreV2:
    examples: &RestoreV2 |
      SaveV2("checkpoint", ["weights"], [""], [[1., 2.]])
      RestoreV2("checkpoint", ["weights"], [""], dtypes=[float]) == [[1., 2.]]
  SaveV2:
    examples: *RestoreV2
  ShardedFilename:
    examples: ShardedFilename("train", 1, 4) == "train-00001-of-00004"
  ShardedFilespec:
    examples: ShardedFilespec("train", 4) == "train-?????-of-00004"
  WriteFile:
    examples: *ReadFile
