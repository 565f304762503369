# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  AsString:
    examples: AsString([3.14159, 2.], precision=2) == ["3.14", "2.00"]
  DecodeBase64:
    examples: DecodeBase64("aGVsbG8") == "hello"
  EditDistance:
    examples: |
      EditDistance([[0, 0], [0, 1]], ["a", "b"], [1, 2], [[0, 0], [0, 1]], ["a", "c"], [1, 2],
        normalize=false)
        == [1.]
  EncodeBase64:
    examples: EncodeBase64("hello", pad=true) == "aGVsbG8="
  ReduceJoin:
    examples: ReduceJoin([["a", "b"], ["c", "d"]], 1, separator="-") == ["a-b", "c-d"]
  RegexFullMatch:
    examples: RegexFullMatch(["abc", "ab1"], "[a-z]+") == [true, false]
  RegexReplace:
    examples: RegexReplace(["a1b22"], "[0-9]+", "_") == ["a_b_"]
  StaticRegexFullMatch:
    examples: StaticRegexFullMatch(["abc", "ab1"], pattern="[a-z]+") == [true, false]
  StaticRegexReplace:
    examples: StaticRegexReplace(["a1b22"], pattern="[0-9]+", rewrite="_") == ["a_b_"]
  StringFormat:
    examples: StringFormat([[1, 2, 3]], template="values are %s") == "values are [1 2 3]"
  StringJoin:
    examples: |
      StringJoin([["red", "green"], ["apple", "pear"]], separator=" ")
        == ["red apple", "green pear"]
  StringLength:
    examples: StringLength(["cat", "café"], unit="UTF8_CHAR") == [3, 4]
  StringLower:
    examples: StringLower(["Hello", "World"]) == ["hello", "world"]
  StringNGrams:
    examples: |
      StringNGrams(["a", "b", "c"], int64([0, 3]), separator=" ", ngram_widths=[2], left_pad="",
        right_pad="", pad_width=0, preserve_short_sequences=false)
        == (["a b", "b c"], [0, 2])
  StringSplit:
    examples: |
      StringSplit(["a,b;c", "d"], ",;")
        == ([[0, 0], [0, 1], [0, 2], [1, 0]], ["a", "b", "c", "d"], [2, 3])
  StringSplitV2:
    examples: |
      StringSplitV2(["a, b", "c"], ", ") == ([[0, 0], [0, 1], [1, 0]], ["a", "b", "c"], [2, 2])
  StringStrip:
    examples: StringStrip(["  left", "right  "]) == ["left", "right"]
  StringToHashBucket:
    examples: StringToHashBucket(["cat", "dog", "cat"], num_buckets=1000) == [335, 335, 335]
  StringToHashBucketFast:
    examples: StringToHashBucketFast(["cat", "dog", "cat"], num_buckets=1000) == [96, 112, 96]
  StringToHashBucketStrong:
    examples: |
      StringToHashBucketStrong(["cat", "dog", "cat"], num_buckets=1000, key=[1, 2])
        == [378, 900, 378]
  StringToNumber:
    examples: StringToNumber(["1.5", "-20"]) == [1.5, -20.]
  StringUpper:
    examples: StringUpper(["Hello", "World"]) == ["HELLO", "WORLD"]
  Substr:
    examples: Substr(["tensor", "flow"], 1, 3) == ["ens", "low"]
  UnicodeDecode:
    examples: UnicodeDecode(["hé", "y"], input_encoding="UTF-8") == ([0, 2, 3], [104, 233, 121])
  UnicodeDecodeWithOffsets:
    examples: |
      UnicodeDecodeWithOffsets(["hé", "y"], input_encoding="UTF-8")
        == ([0, 2, 3], [104, 233, 121], [0, 1, 0])
  UnicodeEncode:
    examples: |
      UnicodeEncode([104, 233, 121, 33, 63], int64([0, 2, 5]), output_encoding="UTF-8")
        == ["hé", "y!?"]
  UnicodeScript:
    examples: UnicodeScript([97, 945, 1078]) == [25, 14, 8]
  UnicodeTranscode:
    examples: |
      UnicodeTranscode([b"caf\xe9"], input_encoding="ISO-8859-1", output_encoding="UTF-8")
        == ["café"]
  UnsortedSegmentJoin:
    examples: UnsortedSegmentJoin(["a", "b", "c"], [1, 0, 1], 2, separator="+") == ["b", "a+c"]
