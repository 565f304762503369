# The calls are model-written. The results come from TensorFlow, to four digits.
overlay:
  AnonymousHashTable:
    examples: |
      table = AnonymousHashTable(key_dtype=string, value_dtype=int64)
      InitializeTableV2(table, ["cat", "dog"], int64([1, 2]))
      LookupTableFindV2(table, ["dog", "fox"], int64(-1)) == [2, -1]
  AnonymousMutableHashTable:
    examples: |
      table = AnonymousMutableHashTable(key_dtype=string, value_dtype=int64)
      LookupTableInsertV2(table, ["cat", "dog"], int64([1, 2]))
      LookupTableFindV2(table, ["dog", "fox"], int64(-1)) == [2, -1]
  HashTableV2:
    examples: &HashTableV2 |
      table = HashTableV2(key_dtype=string, value_dtype=int64)
      InitializeTableV2(table, ["cat", "dog"], int64([1, 2]))
      LookupTableFindV2(table, ["dog", "fox"], int64(-1)) == [2, -1]
  InitializeTableV2:
    examples: *HashTableV2
  LookupTableExportV2:
    examples: |
      table = MutableHashTableV2(key_dtype=string, value_dtype=int64)
      LookupTableInsertV2(table, ["cat"], int64([1]))
      LookupTableExportV2(table, Tkeys=string, Tvalues=int64) == (["cat"], [1])
  LookupTableFindV2:
    examples: *HashTableV2
  LookupTableImportV2:
    examples: |
      table = MutableHashTableV2(key_dtype=string, value_dtype=int64)
      LookupTableImportV2(table, ["cat", "dog"], int64([1, 2]))
      LookupTableFindV2(table, ["dog", "fox"], int64(-1)) == [2, -1]
  LookupTableInsertV2:
    examples: &LookupTableInsertV2 |
      table = MutableHashTableV2(key_dtype=string, value_dtype=int64)
      LookupTableInsertV2(table, ["cat", "dog"], int64([1, 2]))
      LookupTableFindV2(table, ["dog", "fox"], int64(-1)) == [2, -1]
  LookupTableRemoveV2:
    examples: |
      table = MutableHashTableV2(key_dtype=string, value_dtype=int64)
      LookupTableInsertV2(table, ["cat", "dog"], int64([1, 2]))
      LookupTableRemoveV2(table, ["dog"])
      LookupTableFindV2(table, ["dog", "fox"], int64(-1)) == [-1, -1]
  LookupTableSizeV2:
    examples: |
      table = MutableHashTableV2(key_dtype=string, value_dtype=int64)
      LookupTableInsertV2(table, ["cat", "dog"], int64([1, 2]))
      LookupTableSizeV2(table) == 2
  MutableHashTableV2:
    examples: *LookupTableInsertV2
