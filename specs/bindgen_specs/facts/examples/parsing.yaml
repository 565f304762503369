# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  DecodeCSV:
    examples: DecodeCSV(["1,cat", ",dog"], [[0], [""]]) == [[1, 0], ["cat", "dog"]]
  DecodeJSONExample:
    examples: &DecodeJSONExample |
      serialized = DecodeJSONExample(
        '{"features":{"feature":{"age":{"int64List":{"value":[42]}}}}}')
      ParseSingleExample(serialized, [int64(0)], num_sparse=0, sparse_keys=[], dense_keys=["age"],
        sparse_types=[], dense_shapes=[[]]).dense_values
        == [42]
  DecodePaddedRaw:
    examples: DecodePaddedRaw(["A", "ABC"], 2, out_type=uint8) == [[65, 0], [65, 66]]
  DecodeRaw:
    examples: DecodeRaw([b"\x01\x00\x02\x01"], out_type=int16) == [[1, 258]]
  ParseExampleV2:
    examples: |
      serialized = DecodeJSONExample(
        ['{"features":{"feature":{"age":{"int64List":{"value":[42]}}}}}', "{}"])
      ParseExampleV2(serialized, [], [], ["age"], [], [int64(-1)], num_sparse=0, sparse_types=[],
        ragged_value_types=[], ragged_split_types=[], dense_shapes=[[]]).dense_values
        == [[42, -1]]
  ParseSingleExample:
    examples: *DecodeJSONExample
  ParseTensor:
    examples: &ParseTensor |
      serialized = SerializeTensor([1., 2.])
      ParseTensor(serialized, out_type=float) == [1., 2.]
  SerializeTensor:
    examples: *ParseTensor
