# These summaries are model-written, and their category is model-labelled.
category: lookup
summaries:
  AnonymousHashTable: Makes a read-only key-value table, to be filled once, that is freed with its last handle.
  AnonymousMutableDenseHashTable: Makes a changeable open-addressing table that is freed with its last handle.
  AnonymousMutableHashTable: Makes a changeable table of scalar values that is freed with its last handle.
  AnonymousMutableHashTableOfTensors: Makes a changeable table of vector values that is freed with its last handle.
  GenerateVocabRemapping: Finds, for each line of a new vocabulary file, its line number in an old one, or -1.
  HashTable: Makes a key-value table that is filled once and then only read, by way of a ref handle.
  HashTableV2: Makes a key-value table that is filled once and then only read.
  InitializeTable: Fills a read-only table, once, from a vector of keys and a vector of values, by way of a ref handle.
  InitializeTableFromDataset: Fills a read-only table, once, from a dataset of key-value pairs.
  InitializeTableFromTextFile: Fills a read-only table from the columns, whole lines or line numbers of a file, by way of a ref handle.
  InitializeTableFromTextFileV2: Fills a read-only table from the columns, whole lines or line numbers of a file.
  InitializeTableV2: Fills a read-only table, once, from a vector of keys and a vector of values.
  LookupTableExport: Lists everything that a table holds, as a tensor of keys and a tensor of values, by way of a ref handle.
  LookupTableExportV2: Lists everything that a table holds, as a tensor of keys and a tensor of values.
  LookupTableFind: Gives the value that a table holds for each key, or a default for a missing key, by way of a ref handle.
  LookupTableFindV2: Gives the value that a table holds for each key, or a default for a missing key.
  LookupTableImport: Empties a table and loads it with new keys and values, by way of a ref handle.
  LookupTableImportV2: Empties a table and loads it with new keys and values.
  LookupTableInsert: Adds pairs to a changeable table, overwriting the values of keys that it has, by way of a ref handle.
  LookupTableInsertV2: Adds pairs to a changeable table, overwriting the values of keys that it has.
  LookupTableRemoveV2: Deletes keys from a changeable table, ignoring those that it lacks.
  LookupTableSize: Counts the key-value pairs that a table holds, by way of a ref handle.
  LookupTableSizeV2: Counts the key-value pairs that a table holds.
  MutableDenseHashTable: Makes a changeable table that uses open addressing and reserves key values for its own use, by way of a ref handle.
  MutableDenseHashTableV2: Makes a changeable table that uses open addressing and reserves key values for its own use.
  MutableHashTable: Makes a table from scalar keys to scalar values that can change at any time, by way of a ref handle.
  MutableHashTableOfTensors: Makes a table from scalar keys to vector values that can change at any time, by way of a ref handle.
  MutableHashTableOfTensorsV2: Makes a table from scalar keys to vector values that can change at any time.
  MutableHashTableV2: Makes a table from scalar keys to scalar values that can change at any time.
