# These summaries are model-written, and their category is model-labelled.
category: parsing
summaries:
  DecodeCSV: Parses lines of comma-separated text into one tensor for each column, with defaults for empty fields.
  DecodeCompressed: Inflates each string that was packed with zlib or gzip.
  DecodeJSONExample: Rewrites tf.Example messages from their JSON form into their binary form.
  DecodePaddedRaw: Reads each string's bytes as numbers, after cutting or zero-padding it to a fixed length.
  DecodeProtoV2: Reads chosen fields of binary protobuf messages of any type into tensors, with their counts.
  DecodeRaw: Reads the bytes of equally long strings as numbers of a given dtype.
  EncodeProto: Writes tensors into the named fields of binary protobuf messages of any type.
  ParseExample: Reads dense and sparse features from a batch of binary tf.Example messages, with one input for each key.
  ParseExampleV2: Reads dense, sparse and ragged features from one binary tf.Example message or a batch of them.
  ParseSequenceExample: Reads the context and the feature lists of a batch of tf.SequenceExample messages, with keys in attrs.
  ParseSequenceExampleV2: Reads the context and the feature lists of tf.SequenceExample messages, ragged features included.
  ParseSingleExample: Reads dense and sparse features from one binary tf.Example message, with keys in attrs.
  ParseSingleSequenceExample: Reads the context and the feature lists of one binary tf.SequenceExample message.
  ParseTensor: Rebuilds a tensor from the bytes that `SerializeTensor` wrote.
  SerializeTensor: Writes a tensor's dtype, shape and values into one string, as a TensorProto message.
