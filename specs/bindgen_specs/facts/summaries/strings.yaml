# These summaries are model-written, and their category is model-labelled.
category: strings
summaries:
  AsString: Formats each number or boolean as text, with a chosen width and precision.
  DecodeBase64: Recovers the original bytes from Base64 text in the URL-safe alphabet, padded or not.
  EditDistance: Counts the insertions, deletions and substitutions between pairs of sequences held in sparse tensors.
  EncodeBase64: Writes bytes as Base64 text in the URL-safe alphabet, without padding by default.
  ReduceJoin: Concatenates strings along the given axes, with a separator between them.
  RegexFullMatch: Tells for each string whether all of it fits an RE2 pattern that is given as a tensor.
  RegexReplace: Rewrites the parts of each string that fit an RE2 pattern that is given as a tensor.
  StaticRegexFullMatch: Tells for each string whether all of it fits an RE2 pattern that is compiled once.
  StaticRegexReplace: Rewrites the parts of each string that fit an RE2 pattern that is compiled once.
  StringFormat: Prints tensors into the placeholders of a template, giving one string.
  StringJoin: Concatenates matching elements of several string tensors, with a separator between them.
  StringLength: Measures each string in bytes or in UTF-8 characters.
  StringLower: Changes capital letters to small ones, in ASCII only unless UTF-8 is asked for.
  StringNGrams: Joins each run of n neighbouring tokens in ragged rows, with optional padding at the ends.
  StringSplit: Breaks strings at any of a set of single bytes, giving the pieces as a sparse tensor.
  StringSplitV2: Breaks strings at a whole separator, or at white space, giving the pieces as a sparse tensor.
  StringStrip: Trims white space from both ends of each string.
  StringToHashBucket: Assigns each string to one of a number of buckets, with TensorFlow's oldest hash function.
  StringToHashBucketFast: Assigns each string to one of a number of buckets, with a quick hash that never changes.
  StringToHashBucketStrong: Assigns each string to one of a number of buckets, with a keyed hash that resists chosen collisions.
  StringToNumber: Parses each string as a float or an integer, and fails on other text.
  StringUpper: Changes small letters to capitals, in ASCII only unless UTF-8 is asked for.
  Substr: Cuts a piece from each string by a position and a length, in bytes or characters.
  UnicodeDecode: Turns encoded text into code points, as one flat vector and the places where each string starts.
  UnicodeDecodeWithOffsets: Turns encoded text into code points, and tells at which byte each character began.
  UnicodeEncode: Turns ragged rows of code points into UTF-8, UTF-16 or UTF-32 text.
  UnicodeScript: Tells which writing system each code point belongs to, as ICU's script number.
  UnicodeTranscode: Converts text from one character encoding to another, with a policy for invalid bytes.
  UnsortedSegmentJoin: Concatenates the strings that share a segment id, with ids in any order.
